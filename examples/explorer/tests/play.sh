#!/usr/bin/env bash
# Plays the explorer given as the argument to its end, in a tmux server of its own.
# It knows no map and waits only for text on the screen, so a slow machine cannot fail it.
set -euo pipefail
export LC_ALL=C.UTF-8

command -v tmux >/dev/null || { echo "Skipped: tmux is not installed"; exit 77; }
explorer=$1
folder=$(mktemp -d)
screen=""
term() { tmux -u -f /dev/null -S "$folder/socket" "$@"; }
trap 'term kill-server 2>/dev/null || true; rm -rf "$folder"' EXIT

fail() { printf '%s\nFailed: %s\n' "$screen" "$1"; exit 1; }
shows() { [[ $screen =~ $1 ]]; }
expect() { shows "$1" || fail "expected /$1/"; }

await() {
  local deadline=$((SECONDS + 120))
  until screen=$(term capture-pane -p) && shows "$1"; do
    ((SECONDS < deadline)) || fail "waited for /$1/"
  done
}

# Presses keys and waits until they are done. The help proves that: it opens only after them.
press() {
  term send-keys "$@" '?'
  await 'Press any key'
  term send-keys Space
  await 'q quit|Esc cancel|n stay'
}

# Starts a game under a shell that then reports how it ended and whether the terminal is as it was.
start() {
  # shellcheck disable=SC2016
  local script='trap : INT; before=$(stty -g); "$@"; echo "status $?"
                [ "$(stty -g)" = "$before" ] && echo restored; read -r _'
  term respawn-pane -k sh -c "$script" sh "$@"
}

ends_with() {
  await "$1.*restored"
  [[ $(term display -p '#{alternate_on}#{cursor_flag}') == 01 ]] || fail "the screen is not restored"
}

read_position() {
  expect ' at (-?[0-9]+),(-?[0-9]+)'
  x=${BASH_REMATCH[1]} y=${BASH_REMATCH[2]}
}

# Takes the travel cursor through the landmarks until it is on this one.
aim_at() {
  press t
  for _ in {1..50}; do
    shows "to $1" && return
    press Tab
  done
  fail "$1 is not a landmark"
}

# Explores a whole floor, and adds what happens to `story`. It tries one lock without its key.
story=""
clear_floor() {
  for _ in {1..300}; do
    press x
    story+=$(sed -n 23p <<<"$screen")
    shows 'Nothing is left' && return
    if [[ $story != *'is locked'* && $(sed -n 2,22p <<<"$screen") =~ [ABC] ]]; then
      aim_at 'locked door'
      press Enter
      story+=$(sed -n 23p <<<"$screen")
    fi
  done
  fail "exploring never ends"
}

refuses() {
  local status=0
  screen=$("$explorer" "${@:3}" 2>&1 </dev/null) || status=$?
  ((status == $1)) || fail "status $status for: ${*:3}"
  expect "$2"
}

term new-session -d -x 80 -y 24 cat

echo "Bad arguments, and no terminal"
refuses 2 'no generator is named "x"' --generator x
refuses 2 'whole number' --seed -1
refuses 2 'from 1 to 99' --floors 0
refuses 2 'from 15 to' --size 40x3
refuses 2 'needs a value' --seed
refuses 2 'not an option' --sede 1
refuses 1 'needs a terminal' --seed 1
start env TERM=dumb "$explorer"
ends_with 'TERM must.*status 1'

echo "Two floors, to the treasure and back"
start "$explorer" --generator bsp --seed 3 --floors 2 --size 45x27
await 'Floor 1/2.*@.*Find the treasure.*q quit'
press Enter
expect 'Leave the dungeon\?'
press n
clear_floor
aim_at 'stairs down'
press Enter '>'
expect 'Floor 2/2.*You go down'
read_position
from=$x,$y
press b
read_position
[[ $x,$y != "$from" ]] || fail "banishing went nowhere"
clear_floor
expect 'Floor 2/2  \$[1-9][0-9]*  \$[1-9][0-9]*  \$[1-9][0-9]*  [abc ]*☼'
for event in 'open the door' 'copper coins' 'silver coins' 'gold coins' 'door is locked' \
  'pick up key' 'unlock the door' 'pick up the treasure'; do
  [[ $story == *"$event"* ]] || fail "this never happened: $event"
done
aim_at 'stairs up'
press Enter '<'
expect 'Floor 1/2'
aim_at 'the entrance'
press Enter
expect 'Leave the dungeon\?'
term send-keys y
ends_with 'You escape with the treasure!.*status 0'

echo "Delve, and one of its secrets"
for seed in {1..20}; do
  start "$explorer" --seed "$seed" --floors 1
  await "Delve $seed.*@.*q quit"
  for _ in {1..300}; do
    press x
    shows 'draught|Nothing is left' && break
  done
  shows draught && break
done
expect 'You feel a draught'
press f
expect 'You find a secret door'
press f
expect 'You find nothing'
term send-keys q y
ends_with 'Delve, seed.*status 0'

echo "An endless walk"
start "$explorer" --generator caves --seed 3 --endless
await 'Endless.*@.*q quit'
for stride in w,0,-1 a,-1,0 s,0,1 d,1,0 Up,0,-1 Left,-1,0 Down,0,1 Right,1,0; do
  IFS=, read -r key dx dy <<<"$stride"
  for _ in {1..20}; do
    read_position
    from=$x,$y to=$((x + dx)),$((y + dy))
    press "$key"
    shows " at $from " || break
    press b  # a wall was in the way
  done
  expect " at $to "
done
for _ in {1..100}; do
  read_position
  ((x * x + y * y < 300 * 300)) || break
  press b
done
((x * x + y * y >= 300 * 300)) || fail "the world has an edge"
press x r
expect '1 @|@ 1|1 2 |2 1 '

echo "Resizing, and Ctrl-C"
term resize-window -x 20 -y 4
await 'Too small'
term resize-window -x 120 -y 40
await 'Endless.*@.*q quit'
term send-keys C-c
ends_with 'status [1-9]'
