# A result folder of the release replays, is drawn again, and grows into a longer run.
urlab replay stored/study --matchup 1 --game 37 --json >race.json
urlab replay stored/study --matchup 3 --game 2 --json >tablet.json
urlab plot stored/study --format svg
urlab plot stored/study --format svg --chart first-player
test -s stored/study/charts/first-player.svg
grep -q 'A stored study' stored/study/report.html
urlab run study.toml --games 50 --out stored/study
mv stored/study longer
