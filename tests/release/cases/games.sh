# Every agent in both games, and every preset, route and dice.
play() { urlab match "$2" "$3" --rules "$1" --games 20 --start roll-off --json >>matches.jsonl; }

for rules in finkel tablet; do
  for agent in random front back greedy greedy:noise=0.1 weighted expectimax mcts:playouts=30 \
    mcts:playouts=10,horizon=3,exploration=1 \
    priority:prefer=bear-off+escape+safe+hold-middle+least-risk+avoid-enter+back \
    weighted:capture=3,rosette=2,bear-off=1,enter=-1,safe=1,escape=2,least-risk=4,hold-middle=2,front=1,back=0.5 \
    expectimax:depth=2,progress=2,enter=1,bear_off=3,home=1,haven=2,hold_middle=4,near_rosette=1,overshoot=-1,threat=1,tempo=2; do
    play $rules "$agent" random
  done
done
for agent in greedy:objective=counters weighted:objective=counters \
  expectimax:depth=2,objective=counters mcts:playouts=30,objective=counters \
  priority:prefer=counters+prize+avoid-fine+gamble-entry+gamble+progress; do
  play tablet:entry_order=always "$agent" greedy
done
for rules in modern kendall twenty-squares aseb masters blitz finkel:pieces=15,dice=stick \
  finkel:route=murray,dice=knucklebone,pieces=3 finkel:route=skiriuk,dice=three-binary \
  twenty-squares:dice=tablet,exact_exit=false 'finkel:dice=(faces:values=1+2+3,weights=2+1+1)' \
  finkel:route=O3-O1+M1-M6+O6,rosettes=O1+M4,captured_to=first-square; do
  play "$rules" greedy random
done
play finkel:pieces=2 perfect random
play blitz:pieces=2 perfect:noise=0.2 perfect
