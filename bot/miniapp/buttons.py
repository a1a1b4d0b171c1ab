"""What the page offers besides moves. `requests.py` does what each one says."""

from bot.game.hand import Phase
from bot.locales import Words
from bot.miniapp.protocol import Button, Option
from bot.miniapp.text import TableText
from bot.table.events import Stake
from bot.table.options import CHOICES
from bot.table.people import PersonId
from bot.table.status import Status
from bot.table.view import TableView, cost_of_conceding
from bot.table.waiting import HeldFor
from bot.wording import options
from bot.wording.results import price_of
from bot.wording.waiting import open_to_a_partner

PARTNERS_OFFERED = 2


def at_hand(
    table: TableView, person: PersonId | None, seat: int | None, text: TableText
) -> tuple[Button, ...]:
    return (*_for_now(table, person, seat, text), *_review(table, text.words))


def _review(table: TableView, words: Words) -> list[Button]:
    """For as long as a result is shown. Later it is on the score sheet."""
    match = table.match
    if not (match and match.finished):
        return []
    shown = match.phase in (Phase.OVER, Phase.CALL) or not table.status.is_open
    return [Button(words("button-review"), f"review:{len(match.finished)}")] if shown else []


def _for_now(
    table: TableView, person: PersonId | None, seat: int | None, text: TableText
) -> tuple[Button, ...]:
    words = text.words
    if not table.status.is_open:
        played = table.match is not None and seat is not None
        return (Button(words("button-rematch"), "rematch", primary=True),) if played else ()
    if seat is None:
        return () if table.hosted else tuple(_for_a_watcher(table, person, text))
    offered = _votes(table, seat, text)
    if table.status is Status.LOBBY:
        return (*_in_the_lobby(table, person, seat, words), *offered)
    if table.seats[seat].away:
        offered.append(Button(words("button-come-back"), "come-back", primary=True))
    elif table.status is Status.PAUSED:
        offered.append(Button(words("button-resume"), "resume", primary=True))
    elif table.turn == seat and table.hints:
        offered.append(Button(words("button-hint"), "hint"))
    return tuple(offered)


def in_the_menu(table: TableView, seat: int | None, words: Words) -> tuple[Button, ...]:
    if seat is None or not table.status.is_open:
        return ()
    rules, match, sure, offered = table.options.rules, table.match, words("app-sure"), []
    if table.status is Status.PLAYING:
        offered.append(Button(words("command-pause"), "pause"))
    if match and rules.sides == 2:
        if table.turn is not None:
            caution = _caution(table, rules.side_of(seat), Stake.HAND, words)
            do = f"concede:hand:{match.deal_number}"
            offered.append(Button(words("button-concede-hand"), do, caution=caution))
        do = f"concede:match:{match.deal_number}"
        offered.append(Button(words("button-concede-match"), do, caution=sure))
    if match is None and rules.picks_sides and not table.hosted:
        offered.append(Button(words("button-hold-seat"), "hold-seat"))
    if table.invited and table.seats[seat].person == table.host:
        offered.append(Button(words("button-withdraw"), "withdraw"))
    return (*offered, Button(words("button-leave"), "leave", caution=sure if match else None))


def lobby_options(table: TableView, seat: int | None, words: Words) -> tuple[Option, ...]:
    if table.status is not Status.LOBBY or seat is None:
        return ()
    if table.host not in (None, table.seats[seat].person):
        return ()
    keys = options.of_the_lobby(table)
    keys.sort(key=lambda key: key not in options.PICKED)
    return tuple(Option(words(f"about-{key}"), _values(table, key, words)) for key in keys)


def _values(table: TableView, key: str, words: Words) -> tuple[Button, ...]:
    current = options.as_they_stand(table).get(key)
    if key in options.PICKED:
        return tuple(
            Button(options.label(key, each, words), f"option:{key}:{each}", chosen=each == current)
            for each in options.in_order(key)
        )
    other = next(value for value in CHOICES[key] if value != current)
    on = options.is_on(key, current)
    return (Button(words(f"option-{key}"), f"option:{key}:{other}", chosen=on),)


def _for_a_watcher(table: TableView, person: PersonId | None, text: TableText) -> list[Button]:
    words, offered = text.words, []
    if any(hold.person.id == person for hold in table.holds):
        return [Button(words("button-join"), "sit", primary=True)]
    if table.status is Status.LOBBY:
        offered = _joins(table, None, words)
    elif any(each.computer for each in table.seats):
        offered = [Button(words("button-take-seat"), "sit")]
    queueing = any(each.id == person for party in table.queue for each in party.people)
    if queueing:
        offered.append(Button(words("button-leave-queue"), "leave-queue"))
    elif not offered:
        offered.append(Button(words("button-next-up"), "queue:0"))
        if table.options.rules.has_partners:
            offered.append(Button(words("button-next-pair"), "queue:1"))
    for hold in table.holds:
        if hold.claim is HeldFor.PARTNER:
            label = words("button-join-partner", name=text.in_a_sentence(hold.person))
            offered.append(Button(label, f"sit-with:{hold.person.id}"))
    for other in open_to_a_partner(table.queue)[:PARTNERS_OFFERED]:
        if other.id != person:
            label = words("button-pair-with", name=text.in_a_sentence(other))
            offered.append(Button(label, f"pair:{other.id}"))
    return offered


def _joins(table: TableView, seat: int | None, words: Words) -> list[Button]:
    rules, offered = table.options.rules, []
    open_seats = [n for n, each in enumerate(table.seats) if not (each.person or each.hold)]
    if rules.picks_sides and len(open_seats) < len(table.seats):
        for side in sorted(set(map(rules.side_of, open_seats))):
            if seat is None or rules.side_of(seat) != side:
                key = "app-join-side" if seat is None else "app-change-side"
                label = words(key, side=words(f"app-side-{side}"))
                offered.append(Button(label, f"sit:{side}", primary=seat is None))
    elif seat is None and open_seats:
        offered.append(Button(words("button-join"), "sit", primary=True))
    return offered


def _in_the_lobby(
    table: TableView, person: PersonId | None, seat: int, words: Words
) -> list[Button]:
    friends = sum(each.person is not None for each in table.seats) > 1
    offered = _joins(table, seat, words) if friends or not table.hosted else []
    if table.host and table.host.id != person:
        return offered
    if table.hosted:
        offered.append(Button(words("button-invite"), "invite"))
    else:
        if any(not (each.person or each.computer or each.hold) for each in table.seats):
            offered.append(Button(words("button-add-computer"), "add-computer"))
        if any(each.computer for each in table.seats):
            offered.append(Button(words("button-remove-computer"), "remove-computer"))
    return [*offered, Button(words("button-start"), "start", primary=True)]


def _caution(table: TableView, side: int, stake: Stake, words: Words) -> str:
    cost = cost_of_conceding(table, side) if stake is Stake.HAND else None
    return words("app-sure-at", price=price_of(cost, side, words)) if cost else words("app-sure")


def _votes(table: TableView, seat: int, text: TableText) -> list[Button]:
    words, offered = text.words, []
    for wish in table.match.concessions if table.match else ():
        if table.match and wish.side == table.options.rules.side_of(seat):
            do = f"concede:{wish.stake}:{table.match.deal_number}"
            if (person := table.seats[seat].person) and person.id not in wish.agreed:
                caution = _caution(table, wish.side, wish.stake, words)
                offered.append(Button(words("app-agree"), do, caution=caution))
            offered.append(Button(words("button-play-on"), "play-on"))
    for motion in table.motions:
        if motion.against is None:
            offered.append(
                Button(words("button-agree-end"), "agree-end", caution=words("app-sure"))
            )
        else:
            label = words("button-agree-replace", name=text.in_a_sentence(motion.against))
            offered.append(
                Button(label, f"agree-replace:{motion.against.id}", caution=words("app-sure"))
            )
    return offered
