# Calls, lists, dictionaries and strings. The benchmark sets `rounds`.
proc fibonacci {n} { expr {$n < 2 ? $n : [fibonacci [expr {$n - 1}]] + [fibonacci [expr {$n - 2}]]} }

proc round {} {
  set seed 1
  for {set i 0} {$i < 50000} {incr i} { lappend numbers [set seed [expr {($seed * 1103 + 12345) % 65536}]] }
  set words {}
  foreach number [lsort -integer $numbers] {
    set word [format w%x [expr {$number % 997}]]
    dict incr words $word
    append text $word " "
  }
  set mapped [string map {wa A wb B} $text]
  puts "[fibonacci 23] [dict size $words] [string length $mapped] [llength [split $mapped]]"
}

for {set round 0} {$round < $rounds} {incr round} round
