"""Random rooms in 2D and 3D, and pairs of scans of them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Random = np.random.Generator


@dataclass
class Room:
    """Upright walls, one per row: x0, y0, x1, y1, height. In 3D there is a floor and a ceiling."""

    size: Array
    walls: Array
    boxes: list[Array]  # x, y, width, depth, angle, height


def rotation(axis: Array, angle: float) -> Array:
    x, y, z = axis / np.linalg.norm(axis)
    skew = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    return np.asarray(np.eye(3) + np.sin(angle) * skew + (1 - np.cos(angle)) * skew @ skew)


def make_pose(yaw: float, translation: Array, tilt: float, random: Random) -> Array:
    pose = np.eye(4)
    leaning = rotation(np.append(random.normal(size=2), 0), tilt)
    pose[:3, :3] = rotation(np.array([0.0, 0, 1]), yaw) @ leaning
    pose[:3, 3] = translation
    return pose


def outline(corners: Array, height: float) -> Array:
    return np.hstack([corners, np.roll(corners, -1, axis=0), np.full((len(corners), 1), height)])


def box_corners(box: Array) -> Array:
    square = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * box[2:4] / 2
    return np.asarray(square @ rotation(np.array([0.0, 0, 1]), box[4])[:2, :2].T + box[:2])


def random_room(random: Random) -> Room:
    """A rectangle, a rectangle with a corner cut out, or a skewed one, with furniture."""
    size = random.uniform([5, 4, 2.4], [14, 10, 3.5])
    corners = np.array([[0.0, 0], [1, 0], [1, 1], [0, 1]])
    kind = random.integers(3)
    if kind == 1:
        x, y = random.uniform(0.7, 0.9, 2)
        corners = np.array([[0, 0], [1, 0], [1, y], [x, y], [x, 1], [0, 1]])
    elif kind == 2:
        corners = np.abs(corners - random.uniform(0, 0.15, (4, 2)))
    low = [0.1 * size[0], 0.1 * size[1], 0.3, 0.3, 0, 0.5]
    high = [0.9 * size[0], 0.9 * size[1], 1.5, 1.2, np.pi, 2]
    boxes = [random.uniform(low, high) for _ in range(random.integers(2, 8))]
    return Room(size, outline(corners * size[:2], size[2]), boxes)


def faces(room: Room, dimension: int) -> Array:
    """Every surface as a corner and two edges."""
    walls = np.vstack([room.walls] + [outline(box_corners(box), box[5]) for box in room.boxes])
    found = [[[x0, y0, 0], [x1 - x0, y1 - y0, 0], [0, 0, top]] for x0, y0, x1, y1, top in walls]
    if dimension == 3:
        whole = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * room.size[:2]
        levels = [(whole, 0), (whole, room.size[2])] + [(box_corners(b), b[5]) for b in room.boxes]
        found += [[[*c[0], z], [*(c[1] - c[0]), 0], [*(c[3] - c[0]), 0]] for c, z in levels]
    return np.array(found, dtype=float)


def cast_rays(surfaces: Array, sensor: Array, directions: Array) -> Array:
    """The range of each ray, or infinity."""
    rays = directions @ sensor[:3, :3].T
    ranges = np.full(len(rays), np.inf)
    for corner, first, second in surfaces:
        to_face = np.linalg.inv(np.array([first, second, np.cross(first, second)]))
        start, step = (sensor[:3, 3] - corner) @ to_face, rays @ to_face
        distance = -start[2] / np.where(step[:, 2] == 0, 1e-300, step[:, 2])
        u, v = start[0] + distance * step[:, 0], start[1] + distance * step[:, 1]
        hit = (distance > 0) & (u >= 0) & (u <= 1) & (v >= 0) & (v <= 1)
        ranges = np.where(hit, np.minimum(ranges, distance), ranges)
    return ranges


@dataclass
class Sensor:
    """Casts rays, or else scatters points over every surface in view, hidden or not."""

    dimension: int
    casts_rays: bool
    field_of_view: float
    noise: float
    beams: int
    rings: int
    elevation: float

    def scan(self, room: Room, pose: Array, random: Random) -> Array:
        surfaces = faces(room, self.dimension)
        if not self.casts_rays:
            return self.scatter(surfaces, pose, random)
        around, up = np.meshgrid(
            np.linspace(-0.5, 0.5, self.beams, endpoint=False) * self.field_of_view,
            np.linspace(-self.elevation, self.elevation, self.rings),
        )
        rays = np.stack([np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up)], -1)
        rays = rays.reshape(-1, 3)
        ranges = cast_rays(surfaces, pose, rays) + random.normal(0, self.noise, len(rays))
        return np.asarray(rays[ranges < 30] * ranges[ranges < 30, None])

    def scatter(self, surfaces: Array, pose: Array, random: Random) -> Array:
        count = self.beams * self.rings
        areas = np.prod(np.linalg.norm(surfaces[:, 1 : self.dimension], axis=2), axis=1)
        picked = surfaces[random.choice(len(surfaces), count, p=areas / areas.sum())]
        u, v = random.uniform(size=(2, count, 1))
        points = picked[:, 0] + u * picked[:, 1] + v * picked[:, 2]
        points = (points + random.normal(0, self.noise, points.shape) - pose[:3, 3]) @ pose[:3, :3]
        points[:, self.dimension :] = 0
        in_view = np.abs(np.arctan2(points[:, 1], points[:, 0])) <= self.field_of_view / 2
        return np.asarray(points[in_view])


def random_noise(random: Random) -> float:
    return float(np.exp(random.uniform(np.log(0.003), np.log(0.04))))


def random_sensor(dimension: int, random: Random) -> Sensor:
    casts_rays = random.random() < 0.65
    rings = 1 if dimension == 2 else int(random.choice([16, 32] if casts_rays else [8, 16]))
    return Sensor(
        dimension,
        casts_rays,
        field_of_view=np.radians(random.choice([360, 360, 270, 180, 120])),
        noise=random_noise(random),
        beams=int(random.choice([360, 720])),
        rings=rings,
        elevation=np.radians(random.choice([15, 30, 45]) if dimension == 3 else 0),
    )


def sparse_sensor(dimension: int, random: Random) -> Sensor:
    """From 24 to 100 points in 2D, and from 100 to 400 in 3D."""
    points = int(random.integers(24, 100)) * (1 if dimension == 2 else 4)
    casts_rays = dimension == 2 and random.random() < 0.5
    return Sensor(dimension, casts_rays, 2 * np.pi, random_noise(random), points, 1, 0)


def overlapping_pair(dimension: int, random: Random) -> tuple[Array, Array, Array]:
    """Each cloud samples one end of a room: 70 to 90 % of its length."""
    room = random_room(random)
    points = 1000 if dimension == 2 else 8000
    sensor = Sensor(dimension, False, 2 * np.pi, random_noise(random), points, 1, 0)
    share = random.uniform(0.7, 0.9)
    source, target = (sensor.scan(room, np.eye(4), random) for _ in range(2))
    source = source[source[:, 0] < share * room.size[0]]
    target = target[target[:, 0] > (1 - share) * room.size[0]]
    origin = room.size * random.uniform(0.3, 0.6, 3) * [1, 1, dimension == 3]
    return source - origin, target - origin, np.eye(4)


def scan_pair(sensor: Sensor, random: Random) -> tuple[Array, Array, Array]:
    """Source, target and the true pose, always with three coordinates."""
    room = random_room(random)
    solid = sensor.dimension == 3
    place = room.size * random.uniform(0.3, 0.6, 3)
    place[2] = random.uniform(0.6, 1.6) if solid else 0.2
    first = make_pose(random.uniform(-np.pi, np.pi), place, 0, random)
    step = random.uniform(-1, 1, 3) * [0.7, 0.7, 0.1 * solid]
    truth = make_pose(random.uniform(-0.35, 0.35), step, random.uniform(0, 0.08) * solid, random)
    stands = [first[:2, 3], (first @ truth)[:2, 3]]
    room.boxes = [b for b in room.boxes if min(np.linalg.norm(stands - b[:2], axis=1)) > 1.3]

    target = sensor.scan(room, first, random)
    if room.boxes and random.random() < 0.4:  # a piece of furniture has moved
        room.boxes[0][:2] += random.uniform(-0.6, 0.6, 2)
    source = sensor.scan(room, first @ truth, random)
    return source, target, truth
