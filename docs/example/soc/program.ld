ENTRY(boot)
SECTIONS {
    .text 0 : {
        *(.boot)
        work_begin = .;
        *(.work)
        work_end = .;
        *(.text* .rodata* .srodata*)
    }
    ASSERT(work_end - work_begin <= 1024, "one burst carries at most 1 KiB")
    ASSERT(. <= 0x1000, "the program runs into the workers' counts")
}
