"""Reading what people type: heaps, takes, moves and whole games.

>>> from bot.engine.reading.move_lists import read_moves
>>> from bot.engine.reading.notation import parse_analysed
>>> start = parse_analysed("3, 4 and 5 chips", ending=None, takes="A: 1-2", variant=None)
>>> table = "North 2 from 1 1 4 5 South takes all of C, leaving 1 4 0"
>>> [str(typed.move) for typed in read_moves(start, table)]
['2 from A', '5 from C']

All of it is one grammar, which works in two steps.

1. `tokens` splits the text, and gives each token a kind from `words`, such as NUMBER, FROM or
   STONES. Every language shares those kinds, so a new spelling is one more word in a list.
2. Patterns are regular expressions over the kinds. `NUMBER STONES? FROM LETTER` matches
   "2 chips from A" and "2 von A" alike.

`notation` reads a command's options. It uses `heaps`, `takes` and, where each heap has takes of
its own, `sums`. What those lists have in common is in `lists`.

`move_lists` reads a game, row by row, with a `cursor`. Each part of a row has a module:
`row_numbers`, `players`, `move_forms` and `results`, with `tables` for what stands above the rows.
A game other than Nim has the patterns for its moves in its own folder.

Nothing is skipped unread. Text that could mean two games, or that disagrees with itself, raises a
NotationError from `errors`, and `bot.app.bad_input` turns that into a sentence.
"""
