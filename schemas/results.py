"""What each command prints. Results have no table of fields, so their keys are listed here."""

from notation import (BOOLEAN, COUNT, NULL, NUMBER, TEXT, VECTOR, Schema, either, list_of, named,
                      or_null, record, word)

MEASURE = or_null(NUMBER)  # null where it is undefined
VERSION = {"schema": {"const": 1}}
DIMENSION = {"dimension": {"enum": [2, 3]}}
MATRIX = either(*(list_of(list_of(NUMBER, size, size), size, size) for size in (3, 4)))
TWISTS = list_of(list_of(NUMBER, 3, 6), most=6)
CASE = {"name": TEXT, "title lesson no_remedy": or_null(TEXT),
        "remedy": or_null({"type": "object"})}
MEASURES = {"rmse coverage rotation_error_deg translation_error objective condition_number alpha":
            MEASURE, "pairs": COUNT}
OUTCOME = {"stop": word("converged max_iterations too_few_pairs"), "iterations": COUNT,
           "verdict": word("trusted degenerate ambiguous misaligned")} | MEASURES
FILES = VERSION | {"files": list_of(TEXT)}


def timing(parts: str) -> Schema:
    return {"timing_ms": record({parts: NUMBER})}


def icp() -> Schema:
    localizability = {"localizability": list_of(record(
        {"motion": word("translation rotation"), "direction": VECTOR,
         "class": word("full partial none")}))}
    step = record(
        {"T_target_source": MATRIX, "threshold": MEASURE} | MEASURES,
        localizability | {
            "kernel_scale": MEASURE, "classes": TEXT | {"pattern": "^[atfpn]*$"},
            "correspondences": record({"target": list_of({"type": "integer"}),
                                       "distance weight": list_of(MEASURE)})})
    return record(
        VERSION | DIMENSION | {"T_target_source": MATRIX} | OUTCOME | {
            "explanation": TEXT, "free_directions": TWISTS,
            "covariance": list_of(list_of(MEASURE, 3, 6), 3, 6), "rival": or_null(MATRIX),
            "overlap centroid_motion centroid_error target_coverage nearest_distance": MEASURE,
            "rejected": record({"too_far trimmed": COUNT}), "weightless_pairs": COUNT,
            "points": record({"source target": record({"read dropped piled used": COUNT})}),
            "notes": list_of(TEXT), "parameters": named("icp"), "history": list_of(step, 1)},
        localizability | timing("read register diagnose rivals") | {
            "case": record(CASE),
            "trace": record({"source target": list_of(VECTOR), "truth": or_null(MATRIX)})})


def sweep() -> Schema:
    # A row also has each varied parameter, which takes the place of a measure of the same name.
    outcome = {key: or_null(value) for key, value in OUTCOME.items()}
    row = record(outcome | {"alpha": {}, "error": or_null(TEXT)}, {"register_ms": MEASURE})
    row["additionalProperties"] = True
    return record(VERSION | {"parameters": named("icp"), "runs": list_of(row, 1),
                             "vary": {"type": "object", "additionalProperties": list_of({}, 1)}},
                  {"case": record(CASE)})


def scores() -> Schema:
    """The keys that evaluate and odometry share."""
    relations = [f"{name}{suffix}" for name in ("translation", "rotation_deg")
                 for suffix in ("_mean", "_std", "_max", "_squared_mean", "_squared_std")]
    return {
        "estimate truth": record({"format": or_null(TEXT), "count": COUNT}),
        "matched rpe_steps": COUNT, "matched_by": word("time row"),
        "frame": word("camera as_given"),
        "alignment": record({"T_truth_estimate": MATRIX, "scale": NUMBER}),
        "ape ape_rotation_deg rpe rpe_rotation_deg":
            or_null(record({"rmse mean median std min max": MEASURE})),
        "kitti": record({"translation_percent rotation_deg_per_m": MEASURE, "segments": COUNT}),
        "hilti": MEASURE,
        "hilti_points": or_null(record({
            "total matched under_1_cm from_1_to_3_cm from_3_to_6_cm from_6_to_10_cm": COUNT})),
        "relations": or_null(record({" ".join(relations): MEASURE, "interpolated": COUNT}))}


def evaluate() -> Schema:
    return record(
        VERSION | {"parameters": named("evaluate"), "notes": list_of(TEXT)} | scores(),
        timing("read evaluate") | {
            "positions": record({"estimate truth": or_null(list_of(VECTOR))}),
            "errors": record({"ape rpe": or_null(list_of(MEASURE))},
                             {"time frame": list_of(NUMBER)})})


def odometry(tracking: Schema) -> Schema:
    frame = record(
        {"time": NUMBER, "tracking": tracking, "T_map_sensor": MATRIX, "free_directions": TWISTS,
         "iterations source_points map_points": COUNT,
         "rmse coverage on_surface alpha condition_number threshold voxel": MEASURE},
        {"true_position": VECTOR})
    interval = record({"reason": tracking, "first last": COUNT, "first_time last_time": NUMBER})
    return record(
        VERSION | DIMENSION | {
            "frames": COUNT, "interrupted": BOOLEAN, "explanation": TEXT,
            "failed_intervals": list_of(interval), "notes": list_of(TEXT),
            "unreadable": list_of(record({"frame": COUNT, "reason": TEXT})),
            "parameters": named("odometry"), "history": list_of(frame)},
        {"case": record(CASE)} | scores() | timing("read register diagnose"))


def lab_results() -> dict[str, Schema]:
    test = record({"name output": TEXT, "score max_score": NUMBER, "status": word("passed failed")})
    # A row also has the points of each check, under that check's name.
    row = record({"submission notes": TEXT, "student same_id_as": or_null(TEXT),
                  "score max_score leaderboard": MEASURE}) | {"additionalProperties": MEASURE}
    return {
        "lab list": record(VERSION | {"labs": list_of(record(
            {"number": COUNT, "name title": TEXT, "languages": list_of(TEXT),
             "programming": BOOLEAN}))}),
        "lab new": record(FILES),
        "lab check": record(  # Gradescope's format
            {"score": NUMBER, "tests": list_of(test)},
            {"output": TEXT, "extra_data": record({"lab student": TEXT}),
             "leaderboard": list_of(record({"name order": TEXT, "value": NUMBER}))}),
        "lab grade": record(VERSION | {"submissions": list_of(row)}),
        "lab package": record(FILES)}


def results(tracking_words: str) -> dict[str, Schema]:
    listed_case = record(CASE | DIMENSION, {"parameters": {"type": "object"}})
    return lab_results() | {
        "icp": icp(), "sweep": sweep(), "evaluate": evaluate(),
        "odometry": odometry(word(tracking_words)),
        "cases": either(record(VERSION | {"cases sequences": list_of(listed_case)}), named("case")),
        "inspect": record(
            VERSION | DIMENSION | {"points dropped": COUNT, "centroid min max": VECTOR,
                                   "normals": BOOLEAN,
                                   "times": either(list_of(MEASURE, 2, 2), NULL)}, timing("read")),
        "simulate": record(VERSION | DIMENSION | {
            "parameters": named("simulate"), "case": record(CASE), "frames points": COUNT,
            "files": record({"times truth_kitti truth_tum scans": TEXT, "wheels": or_null(TEXT)})}),
        "view": record(FILES, {"command": TEXT}),
        "plot": record(FILES),
        "reproduce": record(FILES)}
