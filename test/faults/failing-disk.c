// Preloaded into the server, this stands in for the disk under the database's log, as Linux behaves.
// $DISK/log holds what has been synced. A failed sync forgets what was waiting, so the next one succeeds without it.
// Syncs fail while $DISK/broken exists, and once for $DISK/once or $DISK/drop. `drop` also loses the cached copy.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static struct { off_t at; size_t size; } waiting[1 << 18];
static int count;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static int is_log(int file) {
  char link[64], path[4096];
  sprintf(link, "/proc/self/fd/%d", file);
  ssize_t length = readlink(link, path, sizeof path);
  return length > 4 && !memcmp(path + length - 4, "-wal", 4);
}

static const char *on_disk(const char *name) {
  static char path[4096];
  snprintf(path, sizeof path, "%s/%s", getenv("DISK"), name);
  return path;
}

static void note(int file, off_t at, size_t size) {
  if (!is_log(file)) return;
  pthread_mutex_lock(&lock);
  waiting[count].at = at;
  waiting[count++].size = size;
  pthread_mutex_unlock(&lock);
}

ssize_t pwrite64(int file, const void *bytes, size_t size, off64_t at) {
  ssize_t written = REAL(pwrite64)(file, bytes, size, at);
  note(file, at, size);
  return written;
}

ssize_t write(int file, const void *bytes, size_t size) {
  if (is_log(file)) note(file, lseek(file, 0, SEEK_CUR), size);
  return REAL(write)(file, bytes, size);
}

int fdatasync(int file) {
  if (!is_log(file)) return 0;
  pthread_mutex_lock(&lock);
  int drops = !unlink(on_disk("drop"));
  int fails = drops || !unlink(on_disk("once")) || !access(on_disk("broken"), F_OK);
  int disk = open(on_disk("log"), O_RDWR | O_CREAT, 0600);
  for (int i = 0; i < count; i++) {
    char *bytes = calloc(1, waiting[i].size);
    if (!fails) pread(file, bytes, waiting[i].size, waiting[i].at);
    if (!fails || drops) REAL(pwrite64)(fails ? file : disk, bytes, waiting[i].size, waiting[i].at);
    free(bytes);
  }
  struct stat facts;
  if (!fails && !fstat(file, &facts)) ftruncate(disk, facts.st_size);
  close(disk);
  count = 0;
  pthread_mutex_unlock(&lock);
  errno = EIO;
  return fails ? -1 : 0;
}

int fsync(int file) { return fdatasync(file); }
