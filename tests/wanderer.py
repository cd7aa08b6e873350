"""Several people who use the bot at random, for tests of what must hold in any order of presses.

    async for step in Wanderer(club, seed=1).walk(300):
        assert ...

The commands come from the bot's own tree and the controls from its messages, so a new feature
joins the walk by itself. The walk checks that every interaction is answered, and that every
request keeps to Discord's limits. A failure lists the steps that led to it.
"""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

import simcord
from discord import AppCommandOptionType as OptionType

from tests.club import Player
from tests.messages import BUTTON, MENU, check_request, walk

HOUR, DAY = 3600, 86_400
LANGUAGES = ("en", "de", "ru", "fr", "es", "pt_BR")
# What people would type, by the option's name. Any other option gets numbers or suggestions.
PLAUSIBLE = {
    "heaps": ["3 4 5", "1 2 3", "2 3", "1 1 2", "4", "2 5 6", "1 3 5 7", "30 2", "100 " * 8],
    "takes": ["1-3", "2 3", "1 3 4", "squares", "divisors", "mixed", "A: 1-2, B: squares"],
    "moves": ["1 from A", "1 from A, 1 from B", "2 from B, 1 from A, 1 from B", "A1", "A to 1"],
}
# Whole commands that open parts of the bot which random options would seldom reach.
OPENINGS = [
    ("challenge", {"first": "choose"}),
    ("challenge", {"duel": True}),
    ("class", {}),
    ("play", {"heaps": "1 3", "level": "easy"}),
    ("puzzle", {"heaps": "30 40"}),
    ("puzzle", {"heaps": "3 4", "sealed": True}),
    ("analyze", {"heaps": "300 400 500"}),
]
SILLY_TEXTS = ["0", "-1", "?", "1e2", "3²", "`", "@everyone", "a\nb\u202e", "🪨" * 90, "9" * 200]
SILLY_NUMBERS = [0, -1, 101, 2**53 - 1]


@dataclass
class Person:
    name: str
    player: Player  # in the channel where they usually are
    channel: simcord.ChannelHandle
    language: str
    latest: simcord.ResponseMessage | None = None  # the last answer that they got
    forms: list = field(default_factory=list)  # opened, and not yet sent


@dataclass
class Step:
    kind: str  # command, suggestion, press, form, wait or restart
    what: object  # the command's name, the control's custom_id, or the seconds that passed
    person: Person | None = None
    options: dict = field(default_factory=dict)  # what they typed or chose
    source: simcord.ResponseMessage | None = None  # the message whose control they used
    result: simcord.InteractionResult | None = None
    requests: list = field(default_factory=list)  # all that the bot asked of Discord meanwhile

    def __str__(self):
        return f"{self.person.name if self.person else ''} {self.kind} {self.what} {self.options}"


class Wanderer:
    def __init__(self, club, seed, plausible=PLAUSIBLE):
        self.club, self.rng, self.plausible = club, Random(seed), plausible
        self.steps, self._pressed = [], Counter()
        lounge = club.guild.create_text_channel("lounge")
        teacher = club.join("tess", manage_messages=True)
        seats = [
            ("ann", club.ann, club.channel),
            ("ben", club.ben, club.channel),
            ("tess", teacher, club.channel),
            ("cat", club.cat, club.channel),
            ("cat in the lounge", club.cat.moved_to(lounge), lounge),
            ("tess in the lounge", teacher.moved_to(lounge), lounge),
            ("ann in her DM", club.ann.in_dm(), club.ann.actor.user.dm_channel),
        ]
        self.people = [Person(*seat, self.rng.choice(LANGUAGES)) for seat in seats]

    async def walk(self, steps):
        """Take so many random steps, and yield each one once the bot has finished with it."""
        await self.club.env.settle()
        person = self.people[0]
        for _ in range(steps):
            if self.rng.random() < 0.35:
                person = self.rng.choice(self.people)
            mark = self.club.mark()
            try:
                step = await self._act(person)
                step.requests = self.club.requests(mark)
                _check(step)
            except Exception as error:
                error.add_note(self.story())
                raise
            yield step

    def story(self):
        return "\n".join(["The last steps were:", *map(str, self.steps[-30:])])

    def _begin(self, *details, **more):
        self.steps.append(Step(*details, **more))
        return self.steps[-1]

    async def _act(self, person):
        self.club.env.bot.language = person.language  # SimCord gives everyone the same locale.
        if person.forms and self.rng.random() < 0.7:
            return await self._submit(person)
        actions = {self._press: 140, self._command: 40, self._suggest: 5, self._wait: 4}
        actions |= {self._open: 12, self._restart: 1, self._use_apps_menu: 1}
        (action,) = self.rng.choices(list(actions), list(actions.values()))
        step = await action(person)
        if step.result and step.result.modal:
            person.forms.append(step.result)
        elif step.result:
            person.latest = step.result.response or person.latest
        return step

    def _commands(self):
        return self.club.env.bot.nim.commands

    async def _command(self, person):
        commands = self._commands()
        # A command with more options has more to try.
        (command,) = self.rng.choices(commands, [2 + len(c.parameters) for c in commands])
        share = self.rng.choice([0.1, 0.3, 0.5])
        given = [
            option
            for option in command.parameters
            if option.required or self.rng.random() < (0.6 if option.name == "heaps" else share)
        ]
        options = {option.name: self._value(person, option) for option in given}
        return await self._run(person, command.name, options)

    async def _open(self, person):
        return await self._run(person, *self.rng.choice(OPENINGS))

    async def _run(self, person, name, options):
        step = self._begin("command", name, person, options)
        where = [person.channel] if person.channel.guild else []
        step.result = await person.player.actor.slash(*where, f"nim {name}", **options)
        return step

    def _value(self, person, option):
        rng = self.rng
        if option.choices:
            return rng.choice(option.choices).value
        if option.type is OptionType.boolean:
            return rng.random() < 0.5
        if option.type is OptionType.user:
            others = self._members() if person.channel.guild else [person.player.actor]
            return rng.choice([*others, self.club.bot_as_option()])
        is_silly = rng.random() < 0.08
        if option.type is OptionType.integer:
            if option.min_value is not None and option.max_value is not None:
                return rng.randint(option.min_value, option.max_value)
            return rng.choice(SILLY_NUMBERS if is_silly else [1, 1, 2, 3, rng.randint(1, 40)])
        usual = self.plausible.get(option.name, ["A", "B", "1", "both", "Paris"])
        return rng.choice(SILLY_TEXTS if is_silly else usual)

    def _members(self):
        return [each.player.actor for each in self.people if each.channel.guild]

    async def _suggest(self, person):
        offering = [(c, p) for c in self._commands() for p in c.parameters if p.autocomplete]
        command, option = self.rng.choice(offering)
        typed = self.rng.choice(["", "", "1", "a", *SILLY_TEXTS])
        step = self._begin("suggestion", command.name, person, {option.name: typed})
        await person.player.suggestions(command.name, option.name, typed)
        return step

    async def _use_apps_menu(self, person):
        if not person.channel.guild:
            return await self._command(person)
        menus = [each for each in self.club.env.bot.tree.get_commands() if hasattr(each, "type")]
        name, target = self.rng.choice(menus).name, self.rng.choice(self._members())
        step = self._begin("command", name, person, {"target": target})
        step.result = await person.player.actor.context_menu(person.channel, name, target)
        return step

    def _messages(self, person):
        """What this person can see that has controls, oldest first."""
        env = self.club.env
        # The channel's own history() would build a discord.Message for each, at every step.
        stored = env.backend.messages.get(person.channel.id, {}).values()
        visible = (each for each in stored if each.visible_to(person.player.id))
        return [simcord.ResponseMessage(env, each) for each in visible if _controls(each)]

    async def _press(self, person):
        rng, messages = self.rng, self._messages(person)
        if not messages:
            return await self._command(person)
        latest = [each for each in messages if person.latest and each.id == person.latest.id]
        public = [each for each in messages if not each.ephemeral]
        # People mostly carry on from their last answer, and now and then scroll far up.
        (among,) = rng.choices([latest, messages[-3:], public[-6:], messages], [6, 1, 3, 1])
        offered = [(each, c) for each in among or messages[-4:] for c in _controls(each)]
        appeals = [self._appeal(person, control) for _message, control in offered]
        ((message, control),) = rng.choices(offered, appeals)
        self._pressed[person.name, _action(control)] += 1
        custom_id, actor = control["custom_id"], person.player.actor
        step = self._begin("press", custom_id, person, source=message)
        if control["type"] == BUTTON:
            step.result = await actor.click(message, custom_id=custom_id)
        else:
            step.options = {"value": rng.choice(control["options"])["value"]}
            step.result = await actor.select(message, [step.options["value"]], custom_id=custom_id)
        return step

    def _appeal(self, person, control):
        """How likely a control is to be used.

        Menus and blue buttons lead furthest, and what this person has seldom pressed finds most.
        """
        if control["type"] == MENU:
            return 2
        novelty = 0.2 + 4 / (1 + self._pressed[person.name, _action(control)]) ** 2
        return 2 * novelty if control["style"] == 1 else novelty

    async def _submit(self, person):
        form = person.forms.pop()
        fields = [each["component"] for each in form.modal["components"]]
        texts = ["1", "2", "26", "100", *self.plausible.get("moves", ())[:2]]
        texts.append(self.rng.choice(SILLY_TEXTS))
        typed = {f["custom_id"]: self.rng.choice(texts)[: f.get("max_length")] for f in fields}
        step = self._begin("form", form.modal["custom_id"], person, typed)
        step.result = await person.player.actor.submit_modal(form, typed)
        return step

    async def _wait(self, _person):
        step = self._begin("wait", self.rng.choice([20, 70, HOUR, 8 * DAY]))
        if step.what < HOUR:
            await self.club.env.advance_time(step.what)
        else:
            await self.club.bring_deadlines_forward(step.what)
        return step

    async def _restart(self, _person):
        step = self._begin("restart", self.rng.choice([0, 60, DAY, 8 * DAY, 31 * DAY]))
        for person in self.people:
            person.forms.clear()
        await self.club.restart(down_for=step.what)
        return step


def _action(control):
    return control["custom_id"].split(":")[1]


def _controls(message):
    return [c for c in walk(message.components) if "custom_id" in c and not c.get("disabled")]


def _check(step):
    for request in step.requests:
        if request.json:
            check_request(request.json)
    if step.person:
        assert any(request.path.endswith("/callback") for request in step.requests), "no answer"
    if step.result and step.result.deferred:
        assert any("/webhooks/" in request.path for request in step.requests), "never filled in"
