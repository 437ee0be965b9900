#!/bin/sh
# Fills the current folder with small stand-ins for the files that the manual calls the reader's own.
set -e

# A folder of scans, a pair, and trajectories with their truth.
experiment simulate case=street frames=8 folder=my_recording
cp -R my_recording/scans my_scans
cp my_scans/000001.ply a.ply
cp my_scans/000000.ply b.ply
cp my_recording/poses_tum.txt groundtruth.txt
experiment odometry scans=my_recording trajectory=run.tum

# KITTI's layout, with the camera where the LiDAR is.
mkdir sequences poses
experiment simulate case=street frames=8 format=bin folder=sequences/00
mv sequences/00/scans sequences/00/velodyne
echo 'Tr: 1 0 0 0 0 1 0 0 0 0 1 0' | tee calib.txt > sequences/00/calib.txt
for name in poses/00.txt 00.txt lidar_poses.txt; do
    cp sequences/00/poses.txt $name
done

# A CARMEN log of a laser that stands still before a curved wall, and one relation.
ranges=$(seq 200 379 | sed 's|.|&.|' | tr '\n' ' ')
for second in 1 2 3; do
    echo "FLASER 180 ${ranges}0 0 0 0 0 0 $second robot $second"
done | bzip2 > intel.clf.bz2
printf '%s 0 0 0 0 0 0 1\n' 1 2 3 > intel.tum
echo '1 3 0 0 0 0 0 0' > intel.relations

# What `make run` leaves, and a class of one.
experiment icp case=good_init threshold=0.5 --output result.json
mkdir submissions
experiment lab new lab=loop folder=submissions/ada student=ada solution=true
