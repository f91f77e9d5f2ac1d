// `ouro_tick`, which counted code calls between any two instructions when its countdown has run out.
#include "mpi/process/rank.hpp"

extern "C" __attribute__((used)) void ouro_on_countdown(std::int64_t* countdown, const void* place) {
    if (auto* rank = ouro::mpi::Rank::current()) return rank->on_countdown(*countdown, place);
    *countdown = 10'000;
}

#ifdef __x86_64__
// It keeps every register. Above the return address lie the stub's %rdi, and then the place in the program.
// 0xe7 asks xsave for the x87, SSE, AVX and AVX-512 state, which takes at most 2,688 bytes; its header must be clear.
asm(R"(
    .pushsection .text
    .globl ouro_tick
    .type ouro_tick, @function
ouro_tick:
    .cfi_startproc
    pushq %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    movq %rsp, %rbp
    .cfi_def_cfa_register %rbp
    .irp name, rax, rcx, rdx, rsi, r8, r9, r10, r11
    pushq %\name
    .endr
    subq $2688, %rsp
    andq $-64, %rsp
    .irp offset, 512, 520, 528, 536, 544, 552, 560, 568
    movq $0, \offset(%rsp)
    .endr
    movl $0xe7, %eax
    xorl %edx, %edx
    xsave (%rsp)
    movq 24(%rbp), %rsi
    call ouro_on_countdown
    movl $0xe7, %eax
    xorl %edx, %edx
    xrstor (%rsp)
    leaq -64(%rbp), %rsp
    .irp name, r11, r10, r9, r8, rsi, rdx, rcx, rax
    popq %\name
    .endr
    popq %rbp
    .cfi_def_cfa %rsp, 8
    ret
    .cfi_endproc
    .size ouro_tick, .-ouro_tick
    .popsection
)");
#else
extern "C" void ouro_tick() {}
#endif
