# A game of every stored matchup, move by move.
for matchup in 1 2 3 4 5 6 7 8 9; do
  urlab replay stored/scorecard --matchup $matchup --game 2 --record >>scorecard.game
done
for matchup in 1 2 3 4 5 6; do
  urlab replay stored/differences --matchup $matchup --game 5 --record >>differences.game
done
for folder in scorecard differences; do
  urlab plot stored/$folder --format svg
  test -s stored/$folder/charts/differences.svg
done
