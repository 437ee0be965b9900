// system.h for Windows: paths, files and folders. windows.manifest makes their names UTF-8.
#include "io/system.h"

#include "io/memory.h"
#include "io/system/windows_shared.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_PATH = 4096, SHARED = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

const system_conventions conventions = {"/\\", ";", ".exe", "python.exe", .has_drives = true};

bool set_errno(void) {
    switch (GetLastError()) {
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        errno = EEXIST;
        break;
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        errno = ENOENT;
        break;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
        errno = EACCES;
        break;
    case ERROR_DISK_FULL:
        errno = ENOSPC;
        break;
    case ERROR_DIRECTORY:
        errno = ENOTDIR;
        break;
    default:
        errno = EINVAL;
    }
    return false;
}

// ---- Paths -------------------------------------------------------------------------------------

static HANDLE open_to_look_at(const char *path) {
    return CreateFileA(path, 0, SHARED, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static bool same_on_disk(HANDLE first, HANDLE second) {
    BY_HANDLE_FILE_INFORMATION one;
    BY_HANDLE_FILE_INFORMATION other;
    return GetFileType(first) == FILE_TYPE_DISK && GetFileType(second) == FILE_TYPE_DISK &&
           GetFileInformationByHandle(first, &one) && GetFileInformationByHandle(second, &other) &&
           one.dwVolumeSerialNumber == other.dwVolumeSerialNumber &&
           one.nFileIndexHigh == other.nFileIndexHigh && one.nFileIndexLow == other.nFileIndexLow;
}

// Standard output or standard error if it goes to this file, or else NULL.
static FILE *standard_stream(HANDLE file) {
    if (same_on_disk(file, GetStdHandle(STD_OUTPUT_HANDLE))) {
        return stdout;
    }
    return same_on_disk(file, GetStdHandle(STD_ERROR_HANDLE)) ? stderr : NULL;
}

path_kind kind_of_path(const char *path) {
    // A device such as NUL, or a pipe, which opening would use up.
    char whole[LONGEST_PATH] = "";
    if (GetFullPathNameA(path, sizeof whole, whole, NULL) && strncmp(whole, "\\\\.\\", 4) == 0) {
        return PATH_STREAM;
    }
    DWORD attributes = GetFileAttributesA(path);
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        return PATH_MISSING;
    }
    if (attributes & FILE_ATTRIBUTE_DIRECTORY) {
        return PATH_FOLDER;
    }
    HANDLE file = open_to_look_at(path);
    path_kind kind = standard_stream(file) ? PATH_STREAM : PATH_FILE;
    CloseHandle(file);
    return kind;
}

// A file that OneDrive keeps has a reparse point too, but is no link.
static bool is_link(const char *path, DWORD attributes) {
    WIN32_FIND_DATAA entry;
    return attributes & FILE_ATTRIBUTE_REPARSE_POINT &&
           (!FindClose(FindFirstFileA(path, &entry)) ||
            IsReparseTagNameSurrogate(entry.dwReserved0));
}

entry_kind kind_of_entry(const char *path, size_t *size) {
    WIN32_FILE_ATTRIBUTE_DATA status;
    if (!GetFileAttributesExA(path, GetFileExInfoStandard, &status)) {
        return ENTRY_MISSING;
    }
    if (size != NULL) {
        *size = (size_t)status.nFileSizeHigh << 32 | status.nFileSizeLow;
    }
    const char *slash = strrchr(path, '/');
    bool looks_inside = slash != NULL && strcmp(slash, "/.") == 0; // which Windows would ignore
    if (!looks_inside && is_link(path, status.dwFileAttributes)) {
        return ENTRY_OTHER;
    }
    if (status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) {
        return ENTRY_FOLDER;
    }
    return looks_inside ? ENTRY_MISSING : ENTRY_FILE;
}

bool same_file(const char *first, const char *second) {
    HANDLE files[] = {open_to_look_at(first), open_to_look_at(second)};
    bool is_input = strcmp(first, "/dev/stdin") == 0;
    bool same = same_on_disk(is_input ? GetStdHandle(STD_INPUT_HANDLE) : files[0], files[1]);
    CloseHandle(files[0]);
    CloseHandle(files[1]);
    return same;
}

char *follow_links(const char *path) {
    if (kind_of_entry(path, NULL) != ENTRY_OTHER) {
        return copy_text(path);
    }
    char target[LONGEST_PATH];
    HANDLE file = open_to_look_at(path);
    DWORD size = GetFinalPathNameByHandleA(file, target, sizeof target, 0);
    CloseHandle(file);
    errno = ENOENT;
    return size > 0 && size < sizeof target ? copy_text(target) : NULL;
}

// ---- Files and folders -------------------------------------------------------------------------

FILE *open_stream_for_writing(const char *path) {
    HANDLE file = kind_of_entry(path, NULL) == ENTRY_MISSING ? NULL : open_to_look_at(path);
    FILE *standard = standard_stream(file);
    CloseHandle(file);
    return standard ? _fdopen(_dup(_fileno(standard)), "wb") : fopen(path, "wb");
}

// Unlike fopen, this lets the file be removed while it is open.
static FILE *create_file(const char *path, DWORD how, DWORD flags) {
    HANDLE file = CreateFileA(path, GENERIC_READ | GENERIC_WRITE, SHARED, NULL, how, flags, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        set_errno();
        return NULL;
    }
    return _fdopen(_open_osfhandle((intptr_t)file, _O_BINARY), "w+b");
}

// tmpfile may try the root of the drive, where few users can write.
FILE *open_nameless_file(void) {
    char folder[MAX_PATH + 1];
    char path[LONGEST_PATH];
    if (!GetTempPathA(sizeof folder, folder) || !GetTempFileNameA(folder, "icp", 0, path)) {
        set_errno();
        return NULL;
    }
    return create_file(path, CREATE_ALWAYS, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
}

HANDLE handle_of(FILE *stream) {
    return (HANDLE)_get_osfhandle(_fileno(stream)); // NOLINT(performance-no-int-to-ptr)
}

bool is_terminal(FILE *stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode); // _isatty takes NUL for one too
}

size_t read_line(FILE *stream, char **buffer, size_t *capacity) {
    size_t size = 0;
    for (int character = 0; character != '\n' && (character = _getc_nolock(stream)) != EOF;) {
        if (size == *capacity) {
            *capacity = 2 * size + 256;
            *buffer = realloc(*buffer, *capacity);
        }
        if (*buffer == NULL) {
            out_of_memory();
        }
        (*buffer)[size++] = (char)character;
    }
    return size;
}

const char *map_file(FILE *stream, size_t *size) {
    HANDLE file = handle_of(stream);
    LARGE_INTEGER length;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileSizeEx(file, &length)) {
        return NULL;
    }
    *size = (size_t)length.QuadPart;
    HANDLE mapping = CreateFileMappingA(file, NULL, PAGE_READONLY, 0, 0, NULL);
    const char *bytes = mapping ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0) : NULL;
    CloseHandle(mapping);
    return bytes;
}

void unmap_file(const char *bytes, size_t size) {
    (void)size;
    UnmapViewOfFile(bytes);
}

// Permissions come from the folder. A name that Windows does not allow is found out here too.
FILE *create_replacement(const char *path, const char *replaced) {
    HANDLE old = CreateFileA(replaced, GENERIC_WRITE, SHARED, NULL, OPEN_EXISTING, 0, NULL);
    if (old == INVALID_HANDLE_VALUE && GetLastError() != ERROR_FILE_NOT_FOUND) {
        set_errno();
        return NULL;
    }
    CloseHandle(old);
    return create_file(path, CREATE_NEW, FILE_ATTRIBUTE_NORMAL);
}

// A virus scanner may hold a new file open for a moment.
bool replace_file(const char *replacement, const char *replaced) {
    for (DWORD pause = 1; !MoveFileExA(replacement, replaced, MOVEFILE_REPLACE_EXISTING);
         pause *= 2) {
        set_errno();
        if (errno != EACCES || pause > 500) {
            return false;
        }
        Sleep(pause);
    }
    return true;
}

void remove_file(const char *path) {
    DeleteFileA(path);
}

bool create_folder(const char *path) {
    return CreateDirectoryA(path, NULL) || set_errno();
}

bool visit_folder(const char *path, void (*visit)(void *context, const char *name), void *context) {
    char pattern[LONGEST_PATH];
    snprintf(pattern, sizeof pattern, "%s/*", path[0] ? path : "?"); // no name is not the root
    WIN32_FIND_DATAA entry;
    HANDLE search = FindFirstFileA(pattern, &entry);
    if (search == INVALID_HANDLE_VALUE) {
        return set_errno();
    }
    do {
        if (strcmp(entry.cFileName, ".") != 0 && strcmp(entry.cFileName, "..") != 0) {
            visit(context, entry.cFileName);
        }
    } while (FindNextFileA(search, &entry));
    FindClose(search);
    return true;
}

static void remove_entry(void *folder, const char *name) {
    char path[LONGEST_PATH];
    if (snprintf(path, sizeof path, "%s/%s", (const char *)folder, name) < LONGEST_PATH) {
        remove_tree(path);
    }
}

void remove_tree(const char *path) {
    if (kind_of_entry(path, NULL) == ENTRY_FOLDER) {
        visit_folder(path, remove_entry, (void *)path);
    }
    if (!DeleteFileA(path)) {
        RemoveDirectoryA(path);
    }
}

// Each user has a folder of their own for such things.
char *make_temporary_folder(failure *error) {
    char parent[MAX_PATH + 1] = "";
    char path[LONGEST_PATH];
    GetTempPathA(sizeof parent, parent);
    unsigned attempt = 0;
    do {
        snprintf(path, sizeof path, "%sicplab-%ld-%u", parent, process_number(), attempt++);
        if (create_folder(path)) {
            return copy_text(path);
        }
    } while (errno == EEXIST);
    failure_set(error, false, "%.300s: cannot make this folder: %s", path, strerror(errno));
    return NULL;
}
