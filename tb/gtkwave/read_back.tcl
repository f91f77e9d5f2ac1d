# Run by `gtkwave -S`: writes each row that GTKWave shows to rows.tsv, with its value in each of the cycles $CYCLES.
set count [gtkwave::getTotalNumTraces]
for {set row 0} {$row < $count} {incr row} {
    set cells($row) [list [gtkwave::getTraceNameFromIndex $row]]
}
foreach cycle $env(CYCLES) {
    gtkwave::setMarker [expr {$cycle * 1000 + 250}]
    for {set row 0} {$row < $count} {incr row} {
        lappend cells($row) [gtkwave::getTraceValueAtMarkerFromIndex $row]
    }
}
set file [open rows.tsv w]
for {set row 0} {$row < $count} {incr row} {
    puts $file [join $cells($row) "\t"]
}
close $file
gtkwave::/File/Quit
