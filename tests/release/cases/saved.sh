# One experiment in each encoding and spelling that the release reads.
for file in saved/*.toml; do
  urlab run "$file" --json >"$(basename "$file" .toml).json"
done
rm -r output
