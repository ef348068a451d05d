#include "client/terminal/interrupt.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "client/terminal/terminal.h"

static int event_fd = -1;

static void on_interrupt(int signal_number G_GNUC_UNUSED)
{
    eventfd_write(event_fd, 1);
}

void interrupt_catch(void)
{
    event_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = SA_RESETHAND | SA_RESTART};
    if (event_fd >= 0)
        sigaction(SIGINT, &action, NULL);
}

int interrupt_fd(void)
{
    return event_fd;
}

bool interrupt_is_pending(void)
{
    return interrupt_sleep(0);
}

bool interrupt_sleep(int milliseconds)
{
    struct pollfd event = {.fd = event_fd, .events = POLLIN};
    return TEMP_FAILURE_RETRY(poll(&event, 1, milliseconds)) > 0;
}

bool interrupt_wait_for_input(int fd)
{
    struct pollfd sources[] = {{.fd = fd, .events = POLLIN}, {.fd = event_fd, .events = POLLIN}};
    TEMP_FAILURE_RETRY(poll(sources, G_N_ELEMENTS(sources), -1));
    return interrupt_is_pending();
}

void interrupt_acknowledge(void)
{
    eventfd_t count;
    eventfd_read(event_fd, &count);
    terminal_print(stderr, LOCALIZED("\nCancelling the job. Press Ctrl-C again to leave at once.\n",
                                     "\n正在取消作业。再按一次 Ctrl-C 可立即退出。\n"));
}
