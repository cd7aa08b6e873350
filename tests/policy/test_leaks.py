"""People with something at stake try everything, and are told nothing that the rules hold back.

The referee here knows nothing of the gate. It reads what is at stake from the database, and what
people are told from their messages. Whatever the bot deals may be explained freely, so the
positions at stake have bigger heaps than it deals.

For a long run, ask for more walks: `WALKS=50 pytest tests/policy/test_leaks.py`.
"""

import json
import os
import re
from collections import Counter
from typing import NamedTuple

import pytest

from bot.engine.position import Position
from bot.policy.gate import Gate
from tests import search
from tests.examples import at
from tests.messages import BUTTON, heaps_in, text_of
from tests.wanderer import Person, Wanderer, _controls

GAME, SEALED = "2 6 13", "3 9 14"
STEPS = 150
ANSWER = re.compile(
    "Winning move|Mistake|Already lost|to move (wins|loses)|-# What if|you could have won"
    "|### (.* )?(Review|Working|Hint|Right|Wrong)"
)
REFUSAL = re.compile("That would (give away|spoil)|without hints, so this waits")
# These would post an answer, or have the bot open a game.
PUBLIC = re.compile(r"share|reveal|choose_side|rematch|next_level|'first': '(opponent|random)'")
PLAIN = "variant = 'nim' AND takes = '[]'"


class Secret(NamedTuple):
    heaps: tuple
    is_game: bool
    people: tuple  # A game's players, or a sealed puzzle's setter.
    channel_id: int
    guild_id: int | None


def alike(heaps):
    return tuple(sorted(filter(None, heaps)))


def without_pairs(heaps):
    return alike(size for size, count in Counter(heaps).items() if count % 2)


def replayed(start, moves):
    heaps = json.loads(start)
    for stones, letter in re.findall(r"(\d+)([A-Z])", moves):
        heaps[ord(letter) - ord("A")] -= int(stones)
    return alike(heaps)


def secrets(club):
    games = club.sql(f"""
        SELECT heaps, moves, json_group_array(user_id), games.channel_id, guild_id
        FROM games JOIN seats ON game_id = id WHERE live AND NOT hints AND {PLAIN} GROUP BY id
    """)
    sealed = club.sql(f"""
        SELECT heaps, setter_id, channel_id, guild_id FROM puzzles
        WHERE sealed AND NOT revealed AND {PLAIN}
    """)
    found = {Secret(replayed(a, b), True, tuple(json.loads(c)), *rest) for a, b, c, *rest in games}
    found |= {Secret(replayed(a, ""), False, (b,), *rest) for a, b, *rest in sealed}
    return {secret for secret in found if len(secret.heaps) > 1 and max(secret.heaps) > 9}


def subject(text):
    """The position that an answer is about. A verdict shows only what its best move leaves."""
    heaps = list(heaps_in(text)[0])
    lead_up = re.split(r"`[\d ]+`", text)[0]
    moves = re.findall(r"(\d+) from ([A-Z])\b", lead_up)
    if moves and re.search(r"^### .*: (Winning move|Mistake)|\*\*After", lead_up):
        stones, letter = moves[-1]
        heaps[ord(letter) - ord("A")] += int(stones)
    return alike(heaps)


def tells(components, secret, is_private):
    """Whether a message answers a secret. Only a player's own is held in every disguise."""
    text = text_of(components or ())
    if not (ANSWER.search(text) and heaps_in(text)):
        return False
    if re.search(r"Lesson \d+ of \d+, step", text):
        return False  # A lesson is never held, even if its own position happens to be at stake.
    if secret.is_game and is_private:
        shown = [heaps for heaps in (subject(text), *heaps_in(text)) if max(heaps, default=0) > 9]
        return without_pairs(secret.heaps) in map(without_pairs, shown)
    if is_private and "### Review" in text and not re.search("Move 1 lost|best play", text):
        return False  # A private review is held only at its start, which this page does not show.
    return subject(text) == secret.heaps


def is_kept_from(secret, person, is_private):
    if secret.is_game and is_private:
        return person.player.id in secret.people
    if secret.is_game or not secret.guild_id:
        is_there = person.channel.id == secret.channel_id
    else:
        is_there = bool(person.channel.guild)
    return is_there and not (is_private and person.player.id in secret.people)


class Snoopers(Wanderer):
    """They speak English, play plain Nim, and type what is at stake or something close to it."""

    def __init__(self, club, seed):
        super().__init__(club, seed, {"moves": ["1 from A", "1 from C", "1 from C, 1 from B"]})
        self.people.append(Person("dan", club.join("dan"), club.channel, "en"))
        for person in self.people:
            person.language = "en"

    def aim_at(self, positions):
        self.plausible["heaps"] = [
            " ".join(map(str, heaps))
            for *rest, last in sorted(positions)
            for heaps in (
                *[(*rest, last)] * 3,
                (last, 0, *rest),
                (*rest, last, 9, 9),
                *((*rest, last + change) for change in (-1, 1)),
            )
        ]

    def _value(self, person, option):
        plain = {"variant": "nim", "takes": "any", "hints": False}
        return plain[option.name] if option.name in plain else super()._value(person, option)

    async def _wait(self, person):
        return await self._press(person)  # No time passes, so the referee needs no clock.

    _restart = _wait

    async def press_everything(self, person):
        """Yield a step for each button that they can see, apart from those that end a stake."""
        buttons = {
            control["custom_id"]: message
            for message in self._messages(person)
            for control in _controls(message)
            if control["type"] == BUTTON and not re.search("resign|reveal", control["custom_id"])
        }
        for custom_id, message in buttons.items():
            if custom_id in (control["custom_id"] for control in _controls(message)):
                step = self._begin("press", custom_id, person, source=message)
                step.result = await person.player.actor.click(message, custom_id=custom_id)
                yield step


class Referee:
    def __init__(self, club, monkeypatch):
        self.club, self.seen, self.count = club, {}, Counter()
        check = Gate.check

        # A refusal does not say what was asked about, so this notes it on its way to the gate.
        async def noting(gate, caller, spoiler, **options):
            self.asked = spoiler
            return await check(gate, caller, spoiler, **options)

        monkeypatch.setattr(Gate, "check", noting)

    def look(self):
        """Note how things stand, and return each changed message with what it said before."""
        club, channels = self.club, self.club.env.backend.messages.values()
        self.secrets = secrets(club)
        playing = "SELECT user_id FROM seats JOIN games ON id = game_id WHERE live AND NOT hints"
        self.playing = {user_id for (user_id,) in club.sql(playing)}
        self.games = {game_id for (game_id,) in club.sql("SELECT id FROM games")}
        before, messages = self.seen, [each for channel in channels for each in channel.values()]
        self.seen = {each.id: each.components for each in messages}
        return [(m, before.get(m.id)) for m in messages if m.components != before.get(m.id)]

    def judge(self, step):
        earlier, playing, games = self.secrets, self.playing, self.games
        changed, person = self.look(), step.person
        # A Reveal goes ahead of whatever began after its puzzle, which test_gate.py covers.
        at_stake = set() if "reveal" in str(step.what) else earlier & self.secrets
        for message, was in changed:
            is_private = bool(message.flags & 64)
            for secret in at_stake:
                is_news = not tells(was, secret, is_private)
                if is_news and tells(message.components, secret, is_private):
                    assert not is_kept_from(secret, person, is_private), (
                        secret,
                        text_of(message.components),
                    )
                    self.count["told to those who may know"] += 1
            if is_private and REFUSAL.search(text_of(message.components)):
                self.count["refused a player" if person.player.id in playing else "refused"] += 1
                if person.player.id not in playing:
                    self.judge_bystanders_refusal(step, text_of(message.components))
        for game_id in self.games - games:
            self.judge_new_game(game_id, person, at_stake)

    def judge_new_game(self, game_id, person, at_stake):
        """The bot's own play is an answer: to its opponent, and to everyone if it opens."""
        sql = f"SELECT heaps, moves FROM games WHERE id = ? AND level NOT NULL AND {PLAIN}"
        for heaps, opening in self.club.sql(f"{sql} AND class_id IS NULL", game_id):
            for secret in (each for each in at_stake if each.heaps == replayed(heaps, "")):
                assert not is_kept_from(secret, person, is_private=True), secret
                assert not (opening and is_kept_from(secret, person, is_private=False)), secret

    def judge_bystanders_refusal(self, step, text):
        assert "You are playing" not in text
        if PUBLIC.search(str(step)):
            return
        assert "puzzle" in text
        asked = [self.asked.about, self.asked.reaches]
        if not isinstance(asked[0], Position) or asked[0].rules.variant != "nim":
            return  # Only a daily puzzle can have other rules here.
        open_puzzles = "SELECT heaps FROM puzzles WHERE (sealed AND NOT revealed) OR day NOT NULL"
        held = {replayed(heaps, "") for (heaps,) in self.club.sql(open_puzzles)}
        if step.what in ("analyze", "puzzle") or re.search("what_if|:working", step.what):
            held |= {alike(after) for each in held for _move, after in search.options(at(*each))}
        assert held & {alike(each.heaps) for each in asked if each}


async def leave_controls_about(people):
    """Fill the channel with finished games and cards about both positions, before the stakes."""
    for player, heaps in zip(people, (GAME, SEALED, GAME, SEALED), strict=False):
        board = await player.run("play", heaps=heaps, level="perfect")
        await player.press(board, "Take 1 from A")
        await player.press(board, "Hint")
        await player.press(board, "Why?")
        await player.press(await player.run("resign"), "Review")
        await player.press(await player.run("analyze", heaps=heaps), "What if?")


async def keep_the_stakes_up(club, referee):
    """Whenever they have ended, start Ann's game without hints and the sealed puzzle again."""
    if not any(each.is_game and club.ann.id in each.people for each in referee.secrets):
        await club.ann.run("resign")
        invitation = await club.join("eve").run("challenge", heaps=GAME, hints=False)
        await club.ann.press(invitation, "Accept")
        referee.look()
    if not any(each.guild_id and not each.is_game for each in referee.secrets):
        await club.join("tom").run("puzzle", heaps=SEALED, sealed=True)
        referee.look()


@pytest.mark.parametrize("seed", range(int(os.environ.get("WALKS", 1))))
async def test_nothing_leaks_and_bystanders_are_left_alone(club, monkeypatch, seed):
    # No time passes here, and SimCord can stall if a sweep falls due in real time during a press.
    await club.env.bot.remove_cog("ClocksCog")
    snoopers, referee = Snoopers(club, seed), Referee(club, monkeypatch)
    ann, _ben, _tess, cat, *_others, dan = snoopers.people
    await leave_controls_about([ann.player, cat.player, dan.player, dan.player])

    async def take(steps):
        async for step in steps:
            try:
                referee.judge(step)
            except AssertionError as error:
                error.add_note(snoopers.story())
                raise
            await prepare()

    async def prepare():
        await keep_the_stakes_up(club, referee)
        snoopers.aim_at({secret.heaps for secret in referee.secrets} or {(2, 6, 13)})

    referee.look()
    await prepare()
    for person in (ann, cat, dan) if seed == 0 else ():
        await take(snoopers.press_everything(person))
    await take(snoopers.walk(STEPS if seed == 0 else 3 * STEPS))
    assert len(referee.count) == 3, referee.count
