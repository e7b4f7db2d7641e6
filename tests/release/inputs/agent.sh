# An external agent that keeps what it is sent, and takes the first action offered.
while read -r line; do
  printf '%s\n' "$line" >>"$1"
  case $line in
    *'"hello"'*) echo '{"protocol": 1}' ;;
    *'"choose"'*)
      id=${line#*\"id\":} action=${line#*\"action\":}
      echo "{\"id\": ${id%%[,\}]*}, \"action\": ${action%%[,\}]*}}"
      ;;
  esac
done
