#include "sandbox/filter.h"

#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>

#include "common/cleanup.h"

static const char FORBIDDEN_CALLS[] =
    /* Namespaces and mounts. */
    "unshare setns mount umount2 pivot_root chroot open_tree move_mount fsopen fsconfig fsmount "
    "fspick mount_setattr open_by_handle_at name_to_handle_at "
    /* Other processes' memory and descriptors. */
    "ptrace process_vm_readv process_vm_writev process_madvise pidfd_getfd kcmp "
    /* What namespaces do not separate, and common ways into the kernel. */
    "add_key keyctl request_key bpf perf_event_open userfaultfd fanotify_init syslog modify_ldt "
    /* The machine's administration. */
    "acct quotactl quotactl_fd swapon swapoff reboot kexec_load kexec_file_load init_module "
    "finit_module delete_module iopl ioperm settimeofday clock_settime";

/*
 * Programs fall back to older calls when these seem to be missing. A filter cannot read clone3's
 * flags, and io_uring makes calls that no filter sees.
 */
static const char MISSING_CALLS[] = "clone3 io_uring_setup io_uring_enter io_uring_register";

/* System V objects hold memory that belongs to no process. */
static const char UNCOUNTED_MEMORY_CALLS[] = "shmget msgget semget";

/* The kernel reads only the low half of an `int` argument. */
#define INT_ARGUMENT_IS(index, value) SCMP_CMP(index, SCMP_CMP_MASKED_EQ, UINT32_MAX, value)

static int refuse_calls(scmp_filter_ctx filter, const char *names, int error_number)
{
    g_auto(GStrv) calls = g_strsplit(names, " ", -1);
    for (char **call = calls; *call; call++) {
        /* An older libseccomp does not know the newest calls. */
        int number = seccomp_syscall_resolve_name(*call);
        if (number != __NR_SCMP_ERROR &&
            seccomp_rule_add(filter, SCMP_ACT_ERRNO(error_number), number, 0) < 0)
            return -1;
    }
    return 0;
}

static int refuse_if(scmp_filter_ctx filter, int call, struct scmp_arg_cmp condition)
{
    return seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(EPERM), call, 1, &condition);
}

/* Unix and IP sockets stay in the sandbox's network namespace. Others, such as vsock, may not. */
static int refuse_socket_families(scmp_filter_ctx filter)
{
    for (int family = AF_INET + 1; family < AF_INET6; family++) {
        if (refuse_if(filter, SCMP_SYS(socket), SCMP_A0(SCMP_CMP_EQ, family)) < 0)
            return -1;
    }
    return refuse_if(filter, SCMP_SYS(socket), SCMP_A0(SCMP_CMP_GT, AF_INET6));
}

static int add_rules(scmp_filter_ctx filter, bool has_memory_cgroup)
{
    const struct scmp_arg_cmp makes_user_namespace =
        SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER);
    if (refuse_calls(filter, FORBIDDEN_CALLS, EPERM) < 0 ||
        refuse_calls(filter, MISSING_CALLS, ENOSYS) < 0 || refuse_socket_families(filter) < 0 ||
        refuse_if(filter, SCMP_SYS(clone), makes_user_namespace) < 0 ||
        refuse_if(filter, SCMP_SYS(ioctl), INT_ARGUMENT_IS(1, TIOCSTI)) < 0)
        return -1;
    /* Lowering init's limits would kill it, and pass for a fault of ours. */
    if (refuse_if(filter, SCMP_SYS(prlimit64), INT_ARGUMENT_IS(0, 1)) < 0)
        return -1;
    /* fallocate can fill a disk between two samples. The C library then writes zeros instead. */
    if (refuse_calls(filter, "fallocate", EOPNOTSUPP) < 0)
        return -1;
    return has_memory_cgroup ? 0 : refuse_calls(filter, UNCOUNTED_MEMORY_CALLS, ENOSYS);
}

static GBytes *export_program(scmp_filter_ctx filter)
{
    cleanup_fd int fd = memfd_create("filter", MFD_CLOEXEC);
    if (fd < 0 || seccomp_export_bpf(filter, fd) < 0)
        return NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(fd, FALSE, NULL);
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

GBytes *filter_compile(bool has_memory_cgroup, struct message *error)
{
    /* Calls made for another architecture, such as 32-bit ones, kill their caller. */
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    GBytes *program = NULL;
    if (filter && add_rules(filter, has_memory_cgroup) == 0)
        program = export_program(filter);
    seccomp_release(filter);
    if (!program)
        message_set_english(error, "libseccomp cannot compile the sandbox's filter");
    return program;
}
