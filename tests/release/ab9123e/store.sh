# What a user of ab9123e might have kept.
urlab run scorecard.toml --out stored/scorecard
urlab run differences.toml --out stored/differences
urlab train tablet:birds=2 --hidden 16 --training 4000 --out stored/tablet.net
urlab replay stored/scorecard --matchup 7 --game 3 --record >stored/tablet.txt
export URLAB_CACHE=stored/cache
for rules in finkel:pieces=2,hop=true playur:pieces=2 tablet:birds=2; do urlab solve $rules; done
# In the last of these games, the two solvers break a tie differently.
safe=finkel:pieces=2,safe_squares=6,dice=three-binary,rosettes=none,exact_exit=false
urlab match perfect perfect --rules $safe --games 74523 --out stored/safe-squares
