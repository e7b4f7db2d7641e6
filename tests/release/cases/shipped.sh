# The experiments that shipped with the release. Two pieces are solved in a moment.
for name in against-perfect agents first-player-perfect; do
  printf '[sweep]\npieces = [2]\n' >>"shipped/$name.toml"
done
sed 's/1\.\.7/1..2/' shipped/first-player-pieces.toml >fewer
mv fewer shipped/first-player-pieces.toml

for name in first-player first-player-perfect first-player-pieces game-length good-game tablet; do
  urlab run "shipped/$name.toml" --games 200 --out "$name"
done
urlab run shipped/against-perfect.toml --games 40 --out against-perfect
urlab run shipped/agents.toml --games 10 --out agents
urlab run shipped/dice-table.toml --rolls 100k --out dice-table
urlab run shipped/overview.toml --games 20k --rolls 100k --out overview
