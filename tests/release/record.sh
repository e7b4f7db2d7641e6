#!/bin/sh
# Makes a release's stored/ and expected/ with its program: record.sh RELEASE-FOLDER PATH-TO-URLAB
set -eu
here=$(cd "$1" && pwd)
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
mkdir "$work/bin" && cp "$2" "$work/bin/urlab"
export PATH="$work/bin:$PATH"
rm -rf "$here/stored" "$here/expected"

cp -R "$here/inputs" "$work/store" && cd "$work/store"
URLAB_CACHE=cache sh -e "$here/store.sh" >/dev/null
# Pictures are large, and nothing reads them back. The checkpoints are to be committed.
rm -r stored/*/charts stored/*/report.html
rm -f stored/*/report-tables.*
find stored -name .gitignore -delete
cp -R stored "$here/stored"

for script in "$here"/cases/*.sh; do
  name=$(basename "$script" .sh)
  cp -R "$here/inputs" "$work/$name" && cp -R "$here/stored" "$work/$name" && cd "$work/$name"
  URLAB_CACHE=cache sh -e "$script" >/dev/null
  rm -rf stored cache
  find . \( -name '*.json' -o -name '*.jsonl' -o -name '*.game' -o -path './*/*.csv' \) ! -path '*/.urlab/*' |
    while read -r file; do
      kept=$here/expected/$name/$file
      mkdir -p "$(dirname "$kept")"
      case $file in
        */summary.csv | *.json | *.jsonl | *.game) cp "$file" "$kept" ;;
        # About twenty rows of each other table, evenly spread.
        *) awk -v step=$(($(wc -l <"$file") / 20 | 1)) '(NR - 1) % step == 0' "$file" \
          >"${kept%.csv}.sample" ;;
      esac
    done
done

# To save space, JSON loses its indentation, and the many matches all but their summaries.
find "$here/expected" -name '*.json*' -exec perl -0pi -e 's/\n +|\n(?=[]}])//g' {} +
find "$here/expected" -name matches.jsonl \
  -exec perl -pi -e 's/"findings": .*("summary": \[.*?\]),"dice": .*/$1}/' {} +
