/* Descriptors for events, timers, robust mutexes, what processes share, and the shell's expansion of words. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <net/if.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/msg.h>
#include <sys/sem.h>
#include <sys/sendfile.h>
#include <sys/shm.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/timerfd.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <sys/vfs.h>
#include <sys/wait.h>
#include <syslog.h>
#include <unistd.h>
#include <wordexp.h>

static void report(const char *call, long result) { printf("%s: %ld %s\n", call, result, result < 0 ? strerror(errno) : ""); }
#define SHOW(call) report(#call, call)

static const struct itimerspec soon = {.it_value.tv_nsec = 1000000};

static void events(void) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGUSR2);
    sigprocmask(SIG_BLOCK, &set, NULL);
    int all = epoll_create(1), sources[] = {eventfd(0, 0), timerfd_create(CLOCK_MONOTONIC, 0), signalfd(-1, &set, 0), inotify_init()};
    for (int index = 0; index < 4; index++) {
        struct epoll_event event = {EPOLLIN, {.u64 = (1ULL << 40) + index}};
        char data[128];
        epoll_ctl(all, EPOLL_CTL_ADD, sources[index], &event);
        SHOW(epoll_wait(all, &event, 1, 0));
        if (index == 0) eventfd_write(sources[0], 5);
        if (index == 1) timerfd_settime(sources[1], 0, &soon, NULL);
        if (index == 2) raise(SIGUSR2);
        if (index == 3) inotify_add_watch(sources[3], ".", IN_CREATE), mkdir("made", 0777);
        SHOW(epoll_wait(all, &event, 1, -1) * 10 + event.data.u64 - (1ULL << 40));
        SHOW(read(sources[index], data, sizeof data) * 100 + data[0]);
    }
}

static void files(void) {
    int file = open("file", O_RDWR | O_CREAT, 0666), copy = open("copy", O_RDWR | O_CREAT, 0666);
    char text[8] = "";
    off_t far = 5LL << 30;
    struct statfs system;
    SHOW(pwritev(file, (struct iovec[]){{"ab", 2}, {"cd", 2}}, 2, far));
    SHOW(sendfile(copy, file, &far, 3));
    SHOW(copy_file_range(file, &far, copy, NULL, 9, 0));
    SHOW(preadv(copy, &(struct iovec){text, 7}, 1, 1));
    puts(text);
    SHOW(fstatfs(file, &system) + system.f_namelen);
    SHOW(!strcmp(if_indextoname(if_nametoindex("lo"), (char[IF_NAMESIZE]){0}), if_nameindex()->if_name));

    char *own = sbrk(5000), *allocated = memset(malloc(1 << 16), 1, 1 << 16);
    for (int count = 0; count < 9; count++) memset(malloc(1 << 16), 1, 1 << 16);
    SHOW(own[4999] + allocated[0]);
}

static sem_t rung;
static void ring(union sigval value) { while (value.sival_int--) sem_post(&rung); }

static void timers(void) {
    timer_t timer;
    siginfo_t information;
    sigset_t blocked;
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    SHOW(timer_create(CLOCK_MONOTONIC, &(struct sigevent){{7}, SIGUSR2, SIGEV_SIGNAL}, &timer) + timer_settime(timer, 0, &soon, NULL));
    SHOW(sigwaitinfo(&blocked, &information) * 10 + information.si_int + timer_delete(timer));
    struct sigevent call = {{2}, .sigev_notify = SIGEV_THREAD, .sigev_notify_function = ring};
    sem_init(&rung, 0, 0);
    SHOW(timer_create(CLOCK_REALTIME, &call, &timer) + timer_settime(timer, 0, &soon, NULL));
    SHOW(sem_wait(&rung) + sem_wait(&rung) + timer_delete(timer));
    SHOW(timer_create(99, &call, &timer));
}

static void *lock_and_end(void *mutex) {
    char name[16];
    SHOW(pthread_setname_np(pthread_self(), "locker") + pthread_getname_np(pthread_self(), name, sizeof name) + strlen(name));
    pthread_mutex_lock(mutex);
    sem_post(&rung);
    usleep(10000);
    return NULL;
}

static void robust_mutexes(void) {
    pthread_mutex_t *mutex = mmap(NULL, 2 * sizeof *mutex, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    pthread_mutexattr_t attributes;
    pthread_t thread;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_setrobust(&attributes, PTHREAD_MUTEX_ROBUST);
    pthread_mutexattr_setpshared(&attributes, PTHREAD_PROCESS_SHARED);
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(mutex, &attributes);
    pthread_mutex_init(mutex + 1, &attributes);
    pthread_create(&thread, NULL, lock_and_end, mutex);
    sem_wait(&rung);
    SHOW(pthread_mutex_unlock(mutex));
    SHOW(pthread_mutex_lock(mutex));
    SHOW(pthread_mutex_consistent(mutex) + pthread_mutex_lock(mutex) + pthread_mutex_unlock(mutex) + pthread_mutex_unlock(mutex));
    pthread_join(thread, NULL);
    if (fork() == 0) pthread_mutex_lock(mutex), pthread_mutex_lock(mutex + 1), pthread_mutex_unlock(mutex), raise(SIGKILL);
    wait(NULL);
    SHOW(pthread_mutex_trylock(mutex));
    SHOW(pthread_mutex_trylock(mutex + 1));
    SHOW(pthread_mutex_unlock(mutex + 1) + pthread_mutex_lock(mutex + 1));
}

static void sharing(void) {
    char name[40];
    sprintf(name, "/callframe-test-%d", getpid());
    sem_t *named = sem_open(name, O_CREAT | O_EXCL, 0600, 1);
    SHOW(sem_open(name, O_CREAT, 0600, 5) == named);
    SHOW(-!sem_open(name, O_CREAT | O_EXCL, 0600, 0));
    SHOW(sem_unlink(name) + sem_close(named) + sem_trywait(named) + sem_trywait(named));

    int queue = msgget(IPC_PRIVATE, 0600), set = semget(IPC_PRIVATE, 2, 0600), segment = shmget(IPC_PRIVATE, 100, 0600);
    struct { long type; char text[4]; } message = {3, "abc"};
    struct msqid_ds queue_status;
    struct semid_ds set_status;
    struct shmid_ds segment_status;
    SHOW(msgsnd(queue, &message, 4, 0) + msgctl(queue, IPC_STAT, &queue_status) + queue_status.msg_qnum);
    SHOW(msgrcv(queue, &message, 4, 0, 0) + msgctl(queue, IPC_RMID, NULL));
    SHOW(semctl(set, 1, SETVAL, 4) + semop(set, &(struct sembuf){1, -1}, 1) + semctl(set, 1, GETVAL));
    SHOW(semctl(set, 0, IPC_STAT, &set_status) + set_status.sem_nsems + semctl(set, 0, IPC_RMID));
    SHOW(shmdt(shmat(segment, NULL, 0)) + shmctl(segment, IPC_STAT, &segment_status) + segment_status.shm_segsz + segment_status.shm_perm.mode);
    shmctl(segment, IPC_RMID, NULL);
}

static void words(void) {
    static const char *const texts[] = {"", "a 'b c' \"$X\" $X\\ y", "ma* ${Y:-d} $((1 + 2))", "a;b", "'open", "$(echo e)", "\"`echo f`\""};
    setenv("X", "1 2", 1);
    for (int index = 0; index < 14; index++) {
        wordexp_t found;
        int error = wordexp(texts[index / 2], &found, index % 2 ? WRDE_NOCMD : 0);
        for (size_t word = 0; !error && word < found.we_wordc; word++) printf("[%s]", found.we_wordv[word]);
        printf("%d\n", error);
        if (!error) wordfree(&found);
    }
}

/* The messages must reach no real log, so this needs a root folder of its own. */
static void logging(void) {
    if (chroot(".") < 0 || mkdir("dev", 0777) < 0) return;
    int logger = socket(AF_UNIX, SOCK_DGRAM, 0);
    char text[100] = "";
    bind(logger, (struct sockaddr *)&(struct sockaddr_un){AF_UNIX, "/dev/log"}, sizeof(struct sockaddr_un));
    openlog("me", 0, LOG_MAIL);
    setlogmask(LOG_UPTO(LOG_ERR));
    syslog(LOG_INFO, "dropped");
    errno = ENOENT;
    syslog(LOG_ERR, "%d: %m", 5);
    recv(logger, text, sizeof text - 1, MSG_DONTWAIT);
    printf("%.4s%s\n", text, text + strlen("<19>Jan  1 00:00:00"));
}

int main(void) {
    events();
    files();
    timers();
    robust_mutexes();
    sharing();
    words();
    logging();
}
