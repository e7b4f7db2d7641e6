# The stored net, tables and typed games.
export URLAB_CACHE=stored/cache
play() { urlab match "$2" "$3" --rules "$1" --games 50 --json >>matches.jsonl; }
play tablet:birds=2 learned:file=stored/tablet.net greedy
for rules in finkel:pieces=2,hop=true playur:pieces=2 tablet:birds=2; do
  play $rules perfect random
  urlab solve $rules --json >>solve.jsonl
done
urlab review typed.txt --json >typed.json
urlab review stored/tablet.txt --json >tablet.json
