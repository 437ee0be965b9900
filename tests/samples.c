#include "samples.h"

#define LITTLE_SECOND "\0\0\x80\x40\0\0\xA0\x40\0\0\xC0\x40"
#define BIG_BOTH "\x3F\x80\0\0\xC0\0\0\0\x40\x40\0\0\x40\x80\0\0\x40\xA0\0\0\x40\xC0\0\0"

const sample SAMPLES[] = {
    SAMPLE("plain.PLY", read_ply,
           ASCII_PLY "element vertex 2\n" PLY_XYZ "end_header\n1 -2 3\n4 5 6"),
    SAMPLE("crlf.ply", read_ply,
           "ply\r\nformat ascii 1.0\r\ncomment end_header\r\nelement face 1\r\n"
           "property list uchar int corners\r\nelement vertex 2\r\nproperty int z\r\n"
           "property list uchar int near\r\nproperty float y\r\nproperty float x\r\n"
           "end_header\r\n3 0 1 0\r\n3 2 7 7 -2 1\r\n\r\n6 0 5 4"),
    SAMPLE("little.ply", read_ply,
           LITTLE_PLY "element vertex 2\nproperty uchar starts_with_line_feed\n" PLY_XYZ
                      "element face 1\nproperty list uchar uchar corners\nend_header\n"
                      "\n" LITTLE_FIRST "\r" LITTLE_SECOND "\2\0\1"),
    SAMPLE("big.ply", read_ply,
           "ply\nformat binary_big_endian 1.0\nelement vertex 2\n" PLY_XYZ
           "end_header\r\n" BIG_BOTH),
    SAMPLE("mixed.ply", read_ply,
           LITTLE_PLY "element vertex 2\nproperty uint8 x\nproperty list short char near\n"
                      "property short y\nproperty double z\nend_header\n"
                      "\1\1\0\7\xFE\xFF\0\0\0\0\0\0\x08\x40"
                      "\4\0\0\5\0\0\0\0\0\0\0\x18\x40"),
    SAMPLE("misnamed.txt", read_ply,
           LITTLE_PLY "element vertex 2\n" PLY_XYZ "end_header\n" LITTLE_FIRST LITTLE_SECOND),
    SAMPLE("scan.bin", read_kitti, LITTLE_FIRST "\0\0\0\0" LITTLE_SECOND "\0\0\0\0"),
    SAMPLE("ascii.vtk", read_vtk, VTK "ASCII\nDATASET POLYDATA\nPOINTS 2 float\n1 -2 3 4\n5 6"),
    SAMPLE("binary.vtk", read_vtk, VTK "BINARY\nDATASET POLYDATA\nPOINTS 2 float\n" BIG_BOTH),
    SAMPLE("bool.ply", read_ply,
           ASCII_PLY "element vertex 2\nproperty bool seen\n" PLY_XYZ
                     "end_header\n1 1,0 -2 3\n0 4 5 6"),
    SAMPLE("ascii.pcd", read_pcd,
           "# .PCD v.5\r\nCOLUMNS rgb Z Y X\r\nCOUNT 2 1 1 1\r\nPOINTS 2\r\nDATA ascii\r\n0 nan 3 "
           "-2 1\r\n0 0 6 5 4"),
    SAMPLE("padded.pcd", read_pcd,
           "FIELDS x _ y _ z\nSIZE 1 1 2 1 8\nTYPE u u i u f\nCOUNT 1 3 1 1 1\nWIDTH 1\nHEIGHT "
           "2\nDATA binary\n"
           "\1\0\0\0\376\377\0\0\0\0\0\0\0\10@\4\0\0\0\5\0\0\0\0\0\0\0\0\30@"),
#ifndef WITHOUT_LZF
    SAMPLE("packed.pcd", read_pcd,
           PCD_XYZ "WIDTH 2\nPOINTS 2\nDATA binary_compressed\n"
                   "\31\0\0\0\30\0\0\0\27\0\0\200\77\0\0\200@\0\0\0\300\0\0\240@\0\0@@\0\0\300@"),
#endif
    SAMPLE("rows.npy", read_npy,
           "\223NUMPY\1\0<\0{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), "
           "}\n\0\0\200\77\0\0\0\300\0\0@@\0\0\200@\0\0\240@\0\0\300@"),
    SAMPLE("columns.npy", read_npy,
           "\223NUMPY\1\0;\0{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3), "
           "}\n\0\1\0\4\377\376\0\5\0\3\0\6"),
    SAMPLE("fields.npy", read_npy,
           "\223NUMPY\1\0u\0{'descr': [('rgb', '|u1', (3,)), ('z', '>i2'), ('x', '<f4'), ('y', "
           "'<f8')], 'fortran_order': False, 'shape': (2,), "
           "}\n\0\0\0\0\3\0\0\200\77\0\0\0\0\0\0\0\300\0\0\0\0\6\0\0\200@\0\0\0\0\0\0\24@"),
    SAMPLE("old.las", read_las,
           "LASF\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
           "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
           "\0\0\0\0\0\0\343\0\343\0\0\0\0\0\0\0\0\24\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
           "\0\0\0\0\0\0\0\0\340\77\0\0\0\0\0\0\340\77\0\0\0\0\0\0\340\77\0\0\0\0\0\0\0\0\0\0\0\0\0"
           "\0\0\0\0\0\0\0\0\0\0@"
           "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
           "\0\0\0\0\0\2\0\0\0\374\377\377\377\2\0\0\0\0\0\0\0\0\0\0\0\10\0\0\0\n\0\0\0\10\0\0\0\0"
           "\0\0\0\0\0\0\0"),
    SAMPLE("new.las", read_las,
           "LASF\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
           "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
           "\0\0\0\0\0\0\377\0\377\0\0\0\0\0\0\0\6\37\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
           "\0\0\0\0\0\0\0\0\340\77\0\0\0\0\0\0\340\77\0\0\0\0\0\0\340\77\0\0\0\0\0\0\0\0\0\0\0\0\0"
           "\0\0\0\0\0\0\0\0\0\0@"
           "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
           "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0\2\0\0\0\374\377\377"
           "\377\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\10\0\0\0\n\0\0\0\10\0\0\0\0\0\0\0\0"
           "\0\0\0\0\0\0\0\0\0\0\0\0\0\0"),
    {0},
};
