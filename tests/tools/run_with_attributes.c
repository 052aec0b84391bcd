/* The modes of run-with that set or check an attribute of this process, then exec the command. */
#define _GNU_SOURCE
#include "tools/run_with.h"

#include "tools/tool.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

pid_t exec_without_huge_pages(char **command)
{
    REQUIRE(prctl(PR_SET_THP_DISABLE, 1UL, 0UL, 0UL, 0UL) == 0);
    exec_command(command);
}

/* A write to the first byte of a region makes its middle resident only if it is a huge page. */
static bool can_allocate_huge_page(void)
{
    constexpr size_t HUGE_PAGE_SIZE = 2 * MIB;
    char *region = aligned_alloc(HUGE_PAGE_SIZE, HUGE_PAGE_SIZE);
    REQUIRE(region != nullptr);
    (void)madvise(region, HUGE_PAGE_SIZE, MADV_HUGEPAGE);
    *(volatile char *)region = 1;
    unsigned char residency[HUGE_PAGE_SIZE / SMALL_PAGE_SIZE] = {};
    size_t middle_index = HUGE_PAGE_SIZE / 2 / (size_t)sysconf(_SC_PAGESIZE);
    bool is_huge = mincore(region, HUGE_PAGE_SIZE, residency) == 0 && residency[middle_index] & 1;
    free(region);
    return is_huge;
}

pid_t exec_if_huge_pages_available(char **command)
{
    if (!can_allocate_huge_page())
        exit(1);
    exec_command(command);
}

pid_t exec_with_default_signals(char **command)
{
    sigset_t empty_set;
    REQUIRE(sigemptyset(&empty_set) == 0 && sigprocmask(SIG_SETMASK, &empty_set, nullptr) == 0);
    for (int signal_number = 1; signal_number <= SIGRTMAX; signal_number++)
        (void)signal(signal_number, SIG_DFL);
    exec_command(command);
}

/* Not every libc comes with the kernel's headers, so define what seccomp(2) needs here. */
pid_t exec_with_seccomp_filter(char **command)
{
    constexpr uint16_t BPF_LD_W_ABS = 0x20;
    constexpr uint16_t BPF_JMP_JEQ_K = 0x15;
    constexpr uint16_t BPF_RET_K = 0x06;
    constexpr uint32_t SYSCALL_NUMBER_OFFSET = 0;
    constexpr uint32_t SECCOMP_RET_ALLOW = 0x7fff'0000;
    constexpr uint32_t SECCOMP_RET_KILL = 0;
    constexpr unsigned long SECCOMP_MODE_FILTER = 2;
    static const struct bpf_instruction {
        uint16_t opcode;
        uint8_t jump_if_true, jump_if_false;
        uint32_t operand;
    } instructions[] = {
        {BPF_LD_W_ABS, 0, 0, SYSCALL_NUMBER_OFFSET},
        {BPF_JMP_JEQ_K, 0, 1, SYS_mincore},
        {BPF_RET_K, 0, 0, SECCOMP_RET_KILL},
        {BPF_RET_K, 0, 0, SECCOMP_RET_ALLOW},
    };
    struct {
        unsigned short instruction_count;
        const struct bpf_instruction *instructions;
    } program = {sizeof instructions / sizeof *instructions, instructions};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1UL, 0UL, 0UL, 0UL) != 0 ||
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program, 0UL, 0UL) != 0)
        exit(1);
    exec_command(command);
}
