# The general solver made this table, and `perfect` played from it.
export URLAB_CACHE=stored/cache
urlab solve finkel:pieces=2,safe_squares=6,dice=three-binary,rosettes=none,exact_exit=false --json >solve.json
URLAB_CACHE=empty urlab replay stored/safe-squares --game 74523 --record >tie.game
rm -r empty
