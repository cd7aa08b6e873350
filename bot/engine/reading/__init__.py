"""Reading what people type: heaps, takes, moves and whole games.

>>> from bot.engine.reading.move_lists import read_moves
>>> from bot.engine.reading.notation import parse_analysed
>>> start = parse_analysed("3, 4 and 5 chips", ending=None, takes="A: 1-2", variant=None)
>>> table = "North 2 from 1 1 4 5 South takes all of C, leaving 1 4 0"
>>> [str(typed.move) for typed in read_moves(start, table)]
['2 from A', '5 from C']

All of it is one grammar. `tokens` splits the text, and gives each token a kind from `words`, such
as NUMBER, FROM or STONES. A pattern is a regular expression over those kinds, so
`NUMBER STONES? FROM LETTER` matches "2 chips from A" and "2 von A" alike. A new spelling is one
more word in a list.

There are two ways in:

- `notation` reads a command's options, with `heaps` and `takes`, which share `lists`.
- `move_lists` reads a game. For each row it reads the number (`rows`), the player (`players`) and
  the move (`move_forms`, or another game's own patterns). It plays the move, and then checks what
  the row says is left (`results`).

Nothing is skipped unread. Text that could mean two games, or that disagrees with itself, raises a
NotationError from `errors`, and `bot.app.bad_input` turns that into a sentence.
"""
