"""Writes every PointCloud2 and LaserScan of a ROS 1 or ROS 2 bag as a .npy that ICP Lab reads.

usage: python3 bag_to_npy.py BAG FOLDER      (needs `pip install rosbags`)
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np
from rosbags.highlevel import AnyReader
from rosbags.typesys import Stores, get_typestore

FIELD_TYPES = ["", "i1", "u1", "i2", "u2", "i4", "u4", "f4", "f8"]  # by PointField's datatype


def points_of_cloud(message: Any) -> Any:
    order = ">" if message.is_bigendian else "<"
    fields = sorted((field for field in message.fields if field.count <= 1),
                    key=lambda field: int(field.offset))
    record = np.dtype({"names": [field.name for field in fields],
                       "formats": [order + FIELD_TYPES[field.datatype] for field in fields],
                       "offsets": [field.offset for field in fields],
                       "itemsize": message.point_step})
    rows = np.asarray(message.data).reshape(message.height, -1)
    return rows[:, :message.width * message.point_step].copy().view(record).ravel()


def points_of_scan(message: Any) -> Any:
    ranges = np.asarray(message.ranges, dtype=float)
    angles = message.angle_min + message.angle_increment * np.arange(len(ranges))
    valid = (ranges >= message.range_min) & (ranges <= message.range_max)
    return np.column_stack([ranges * np.cos(angles), ranges * np.sin(angles)])[valid]


def main(bag: Path, folder: Path) -> None:
    readers = {"sensor_msgs/msg/PointCloud2": points_of_cloud,
               "sensor_msgs/msg/LaserScan": points_of_scan}
    folder.mkdir(parents=True)  # it must be new, so that nothing is overwritten
    with AnyReader([bag], default_typestore=get_typestore(Stores.LATEST)) as reader:
        wanted = [entry for entry in reader.connections if entry.msgtype in readers]
        if not wanted:
            sys.exit(f"{bag} holds no PointCloud2 and no LaserScan")
        for number, (connection, _, data) in enumerate(reader.messages(connections=wanted)):
            name = f"{connection.topic.strip('/').replace('/', '_')}_{number:06}.npy"
            message = reader.deserialize(data, connection.msgtype)
            np.save(folder / name, readers[connection.msgtype](message))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
