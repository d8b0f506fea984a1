#error don't build this
