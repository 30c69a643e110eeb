while read -r line; do
  case $line in *'"start"'*) echo ready ;; *) echo E ;; esac
done
