# The general solver made this table, and `perfect` played from it.
URLAB_CACHE=stored/cache urlab replay stored/safe-squares --game 74523 --record >tie.game
URLAB_CACHE=empty urlab replay stored/safe-squares --game 74523 --record >solved-again.game
rm -r empty
