// Part of the preloaded shim. It answers Linux's usbfs requests for the rig's USB devices, by handing each to usb.mjs
// over the device's socket, and relays the reports of hidraw nodes in the same way.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <linux/usbdevice_fs.h>
#include <poll.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

#define MOST_FDS 4096
#define MOST_URBS 512

enum { SUBMIT, DISCARD, CLAIM, RELEASE, CLEAR_HALT, SET_INTERFACE };
// Both ways, followed by `length` bytes. An answer with no urb is to the request that is waiting.
struct message { uint64_t urb; int32_t code, argument, wanted, length; };

struct handle {
  int fd, socket, done_count, is_gone, has_answer, answer;
  struct usbdevfs_urb *done[MOST_URBS];
  pthread_t reader;
};
static struct handle *handles[MOST_FDS];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t answered = PTHREAD_COND_INITIALIZER;

// usbfs is writable while there is something to reap, and a full eventfd is not writable.
static void show_state(struct handle *h) {
  eventfd_t ignored;
  eventfd_read(h->fd, &ignored);
  if (!h->done_count && !h->is_gone) eventfd_write(h->fd, UINT64_MAX - 1);
}

static void *read_answers(void *argument) {
  struct handle *h = argument;
  for (int is_open = 1; is_open;) {
    struct message m;
    is_open = recv(h->socket, &m, sizeof m, MSG_WAITALL) == sizeof m;
    struct usbdevfs_urb *urb = is_open ? (void *)m.urb : NULL;
    if (urb && m.length)
      recv(h->socket, (char *)urb->buffer + (urb->type == USBDEVFS_URB_TYPE_CONTROL ? 8 : 0), m.length, MSG_WAITALL);
    pthread_mutex_lock(&lock);
    if (!is_open) h->is_gone = 1;
    else if (!urb) h->has_answer = 1, h->answer = m.code;
    else urb->status = -m.code, urb->actual_length = m.wanted, h->done[h->done_count++] = urb;
    show_state(h);
    pthread_cond_broadcast(&answered);
    pthread_mutex_unlock(&lock);
  }
  return NULL;
}

static int tell(struct handle *h, struct message m, const void *bytes) {
  if (send(h->socket, &m, sizeof m, MSG_NOSIGNAL) < 0) return ENODEV;
  return m.length && send(h->socket, bytes, m.length, MSG_NOSIGNAL) < 0 ? ENODEV : 0;
}

static int ask(struct handle *h, int code, int argument, int wanted) {
  h->has_answer = 0;
  if (tell(h, (struct message){0, code, argument, wanted}, NULL)) return ENODEV;
  while (!h->has_answer && !h->is_gone) pthread_cond_wait(&answered, &lock);
  return h->has_answer ? h->answer : ENODEV;
}

static int answer(struct handle *h, unsigned request, void *arg) {
  struct usbdevfs_urb *urb = arg;
  switch (request) {
    case USBDEVFS_SUBMITURB: {
      int is_control = urb->type == USBDEVFS_URB_TYPE_CONTROL, is_in = !is_control && urb->endpoint & 0x80;
      struct message m = {(uint64_t)urb, SUBMIT, is_control ? 0 : urb->endpoint, urb->buffer_length};
      m.length = is_in ? 0 : urb->buffer_length;
      return tell(h, m, urb->buffer);
    }
    case USBDEVFS_DISCARDURB: return tell(h, (struct message){(uint64_t)urb, DISCARD}, NULL);
    case USBDEVFS_REAPURBNDELAY:
      if (!h->done_count) return h->is_gone ? ENODEV : EAGAIN;
      *(void **)arg = h->done[0];
      memmove(h->done, h->done + 1, --h->done_count * sizeof *h->done);
      return show_state(h), 0;
    case USBDEVFS_CLAIMINTERFACE: return ask(h, CLAIM, *(int *)arg, 0);
    case USBDEVFS_RELEASEINTERFACE: return ask(h, RELEASE, *(int *)arg, 0);
    case USBDEVFS_CLEAR_HALT: return ask(h, CLEAR_HALT, *(int *)arg, 0);
    case USBDEVFS_SETINTERFACE: return ask(h, SET_INTERFACE, ((int *)arg)[0], ((int *)arg)[1]);
    case USBDEVFS_GETDRIVER: case USBDEVFS_IOCTL: return ENODATA;
  }
  return 0;
}

static struct handle *handle_of(int fd) { return fd >= 0 && fd < MOST_FDS ? handles[fd] : NULL; }

// Says whether the request was for a rig device.
int usb_ioctl(int fd, unsigned long request, void *arg, int *result) {
  struct handle *h = handle_of(fd);
  if (!h || _IOC_TYPE(request) != 'U') return 0;
  pthread_mutex_lock(&lock);
  int error = answer(h, request, arg);
  pthread_mutex_unlock(&lock);
  *result = error ? (errno = error, -1) : 0;
  return 1;
}

// hidraw gives one report to a read, as a datagram socket does. On the device's socket each has its length first.
static void *relay_reports(void *argument) {
  struct pollfd *ends = argument;
  struct { uint16_t length; char bytes[4096]; } report;
  while (poll(ends, 2, -1) > 0) {
    if (ends[0].revents) {
      if (recv(ends[0].fd, &report, 2, MSG_WAITALL) != 2) break;
      recv(ends[0].fd, report.bytes, report.length, MSG_WAITALL);
      if (send(ends[1].fd, report.bytes, report.length, MSG_NOSIGNAL) < 0) break;
    } else {
      report.length = recv(ends[1].fd, report.bytes, sizeof report.bytes, 0);
      send(ends[0].fd, &report, 2 + report.length, MSG_NOSIGNAL);
    }
  }
  close(ends[0].fd);
  close(ends[1].fd);
  return free(ends), NULL;
}

static int open_hidraw(int peer) {
  int pair[2];
  socketpair(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0, pair);
  struct pollfd *ends = calloc(2, sizeof *ends);
  ends[0] = (struct pollfd){peer, POLLIN};
  ends[1] = (struct pollfd){pair[1], POLLIN};
  pthread_t thread;
  pthread_create(&thread, NULL, relay_reports, ends);
  pthread_detach(thread);
  return pair[0];
}

static int open_usbfs(int peer) {
  struct handle *h = calloc(1, sizeof *h);
  h->socket = peer;
  h->fd = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
  show_state(h);
  pthread_create(&h->reader, NULL, read_answers, h);
  handles[h->fd] = h;
  return h->fd;
}

int open64(const char *path, int flags, ...) {
  va_list args;
  va_start(args, flags);
  int mode = va_arg(args, int);
  va_end(args);
  const char *ending = strrchr(path, '.');
  int is_usbfs = ending && !strcmp(ending, ".rig-usb"), is_hidraw = ending && !strcmp(ending, ".rig-hid");
  if (!is_usbfs && !is_hidraw) return syscall(SYS_openat, AT_FDCWD, path, flags, mode);
  struct sockaddr_un address = {AF_UNIX};
  strncpy(address.sun_path, path, sizeof address.sun_path - 1);
  int peer = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  // A node that nobody answers stands for one that the user may not open.
  if (connect(peer, (void *)&address, sizeof address)) return close(peer), errno = EACCES, -1;
  return is_usbfs ? open_usbfs(peer) : open_hidraw(peer);
}
int open(const char *path, int flags, ...) __attribute__((alias("open64")));

int close(int fd) {
  struct handle *h = handle_of(fd);
  if (h) {
    handles[fd] = NULL;
    shutdown(h->socket, SHUT_RDWR);
    pthread_join(h->reader, NULL);
    syscall(SYS_close, h->socket);
    free(h);
  }
  return syscall(SYS_close, fd);
}
