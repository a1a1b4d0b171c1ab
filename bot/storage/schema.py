"""The database's tables. A change here needs a migration in `migrations/versions`.

Telegram's ids and people's names stand only in `people` and `chats` (and, while they are in
use, `displays`, `inline_messages` and `inbox`), so a group can change its id and a person can be
forgotten by changing one row.
"""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    false,
    true,
)

metadata = MetaData()

people = Table(
    "people",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("telegram_id", BigInteger, unique=True),
    Column("name", Text, nullable=False),
    Column("app_language", Text),
    Column("language", Text),
    Column("confirms_cards", Boolean, nullable=False, server_default=false()),
    Column("taste", JSON(none_as_null=True)),
    # What strangers may call them. The first is kept only for those who have asked to meet any.
    Column("first_name", Text),
    Column("nickname", Text),
)

leagues = Table(
    "leagues",
    metadata,
    Column("id", Integer, primary_key=True),
    # How its origin finds one that is not a chat's.
    Column("name", Text),
    Index("leagues_name", "name", unique=True),
)

chats = Table(
    "chats",
    metadata,
    Column("id", ForeignKey("leagues.id"), primary_key=True),
    Column("telegram_id", BigInteger, unique=True),
    Column("private", Boolean, nullable=False),
    Column("title", Text, nullable=False),
    Column("preferences", JSON, nullable=False),
    # When the week's champion is next to be announced, if the admins want that.
    Column("champion_at", Double),
    Column("forum", Boolean, nullable=False, server_default=true()),
    Index("chats_champion", "champion_at"),
)

tables = Table(
    "tables",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("league_id", ForeignKey("leagues.id"), nullable=False),
    Column("room", BigInteger, nullable=False),
    # The room again while the table is open, so that no two there share a number. An open table
    # without it could not be read, and is set aside.
    Column("open_in", BigInteger),
    Column("status", Text, nullable=False),
    # Rises with every change. A write names the version that it started from.
    Column("version", Integer, nullable=False),
    # False once the table is at rest and shown as it is. The others are loaded at start.
    Column("active", Boolean, nullable=False),
    Column("expires_at", Double),
    # The match's number among its league's results, once the standings include it. A single deal
    # is not among them, and has one below 0.
    Column("booked", Integer),
    Column("state", JSON, nullable=False),
    Column("code", Text),
    Column("result", JSON(none_as_null=True)),
    Column("number", Integer, nullable=False, server_default="1"),
    Index("tables_code", "code", unique=True),
    Index("tables_status", "status"),
    Index("tables_open", "league_id", "open_in", "number", unique=True),
    Index("tables_booked", "league_id", "booked", unique=True),
    Index("tables_active", "active"),
    Index("tables_expiry", "expires_at"),
)

sitters = Table(
    "sitters",
    metadata,
    Column("table_id", ForeignKey("tables.id"), primary_key=True),
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    # True at a table among strangers and otherwise null, so that nobody sits at two of those.
    Column("drawn", Boolean),
    Index("sitters_person", "person_id"),
    Index("sitters_drawn", "person_id", "drawn", unique=True),
)

deals = Table(
    "deals",
    metadata,
    Column("table_id", ForeignKey("tables.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("cards", JSON, nullable=False),
)

moves = Table(
    "moves",
    metadata,
    Column("table_id", ForeignKey("tables.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("seat", Integer, nullable=False),
    Column("move", Text, nullable=False),
    Column("by_computer", Boolean, nullable=False),
    # Null in moves from before schema 0002.
    Column("agent", Text),
    Column("person_id", Integer),
    Column("at", Double),
    sqlite_with_rowid=False,
)

# Every public event but the moves.
news = Table(
    "news",
    metadata,
    Column("table_id", ForeignKey("tables.id"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("place", Integer, primary_key=True),
    # How many moves came before it.
    Column("move_number", Integer, nullable=False),
    Column("event", JSON, nullable=False),
    sqlite_with_rowid=False,
)

# Where a table is shown in Telegram, until its last message is as it should be.
displays = Table(
    "displays",
    metadata,
    Column("table_id", ForeignKey("tables.id"), primary_key=True),
    Column("version", Integer, nullable=False),
    Column("state", JSON, nullable=False),
)

standings = Table(
    "standings",
    metadata,
    Column("league_id", ForeignKey("leagues.id"), primary_key=True),
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    Column("figures", JSON, nullable=False),
    Index("standings_person", "person_id"),
)

# Rated matches, added up by when they ended. A week's or an evening's list is made from them.
tallies = Table(
    "tallies",
    metadata,
    Column("league_id", ForeignKey("leagues.id"), primary_key=True),
    Column("pair", Boolean, primary_key=True),
    # Quarters of an hour since 1970, which fit every time zone.
    Column("quarter", Integer, primary_key=True),
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    # The person again, unless this is a pair's.
    Column("partner_id", ForeignKey("people.id"), primary_key=True),
    Column("matches", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    sqlite_with_rowid=False,
)

# The lines of a league's lists, kept in order so that a page costs the same in any size of league.
ranks = Table(
    "ranks",
    metadata,
    Column("league_id", ForeignKey("leagues.id"), primary_key=True),
    Column("period", Text, primary_key=True),
    Column("pair", Boolean, primary_key=True),
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    Column("partner_id", ForeignKey("people.id"), primary_key=True),
    Column("matches", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    # The lowest is first, and equals share a place.
    Column("sort_key", BigInteger, nullable=False),
    Index("ranks_order", "league_id", "period", "pair", "sort_key", "person_id", "partner_id"),
    Index("ranks_partner", "partner_id", "league_id", "period", "pair"),
    sqlite_with_rowid=False,
)

# Which quarters a league's `ranks` for a week or an evening now cover.
spans = Table(
    "spans",
    metadata,
    Column("league_id", ForeignKey("leagues.id"), primary_key=True),
    Column("period", Text, primary_key=True),
    Column("pair", Boolean, primary_key=True),
    Column("start", Integer, nullable=False),
    Column("stop", Integer, nullable=False),
)

# Each person's matches against each other, in any league.
rivals = Table(
    "rivals",
    metadata,
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    Column("rival_id", ForeignKey("people.id"), primary_key=True),
    Column("matches", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    sqlite_with_rowid=False,
)

# Matches that a referee has struck out. Their results stay as they were.
voids = Table("voids", metadata, Column("table_id", ForeignKey("tables.id"), primary_key=True))

# Each time that a league was started afresh. Its standings and ranks then moved to the archive.
seasons = Table(
    "seasons",
    metadata,
    Column("league_id", ForeignKey("leagues.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("archive_id", ForeignKey("leagues.id"), nullable=False),
    Column("last_match", Integer, nullable=False),
    Column("ended_at", Double, nullable=False),
)

# Those who may not sit at a league's tables.
bars = Table(
    "bars",
    metadata,
    Column("league_id", ForeignKey("leagues.id"), primary_key=True),
    # A hash of the league and their Telegram id, so that being forgotten does not lift it.
    Column("mark", Text, primary_key=True),
    Column("person_id", ForeignKey("people.id"), nullable=False),
)

# Each person's results, and whether each was at a table in a private chat.
played = Table(
    "played",
    metadata,
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    Column("private", Boolean, primary_key=True),
    Column("table_id", ForeignKey("tables.id"), primary_key=True),
    sqlite_with_rowid=False,
)

queue = Table(
    "queue",
    metadata,
    Column("league_id", ForeignKey("leagues.id"), primary_key=True),
    Column("room", BigInteger, primary_key=True),
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    # A pair shares one place.
    Column("place", Integer, nullable=False),
    Column("wants_partner", Boolean, nullable=False),
    Column("at", Double, nullable=False),
)

# Who is to be told of their group's next lobby.
reminders = Table(
    "reminders",
    metadata,
    Column("league_id", ForeignKey("leagues.id"), primary_key=True),
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    # The newest table that was open when they asked.
    Column("after_table", Integer, nullable=False),
)

# A hand's review, once someone has asked for it. It names seats, not people.
reviews = Table(
    "reviews",
    metadata,
    Column("table_id", ForeignKey("tables.id"), primary_key=True),
    Column("hand", Integer, primary_key=True),
    Column("findings", JSON, nullable=False),
)

# How well each person chose in a reviewed hand, as a percentage.
accuracies = Table(
    "accuracies",
    metadata,
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    Column("table_id", ForeignKey("tables.id"), primary_key=True),
    Column("hand", Integer, primary_key=True),
    Column("league_id", ForeignKey("leagues.id"), nullable=False),
    Column("accuracy", Integer, nullable=False),
    Index("accuracies_league", "person_id", "league_id", "table_id", "hand"),
    sqlite_with_rowid=False,
)

# A day is its date's ordinal, and its deals are numbered from 1. A line is a hand's moves so far.
daily_days = Table(
    "daily_days",
    metadata,
    Column("day", Integer, primary_key=True, autoincrement=False),
    Column("deals", JSON, nullable=False),
    Column("closed", Boolean, nullable=False),
)

# What the computers do in each position that has come up, until its day is closed.
daily_moves = Table(
    "daily_moves",
    metadata,
    Column("day", Integer, primary_key=True),
    Column("deal", Integer, primary_key=True),
    Column("line", Text, primary_key=True),
    Column("move", Text, nullable=False),
    sqlite_with_rowid=False,
)

# How the expert did in the person's seat.
daily_pars = Table(
    "daily_pars",
    metadata,
    Column("day", Integer, primary_key=True),
    Column("deal", Integer, primary_key=True),
    Column("margin", Integer, nullable=False),
    Column("accuracy", Integer, nullable=False),
    Column("line", Text, nullable=False),
)

# Each person's one try at a deal. The last three columns are null until it is finished.
daily_tries = Table(
    "daily_tries",
    metadata,
    Column("day", Integer, primary_key=True),
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    Column("deal", Integer, primary_key=True),
    Column("table_id", ForeignKey("tables.id"), nullable=False),
    # A hash of their Telegram id until the day is closed, so that being forgotten gives no second.
    Column("mark", Text),
    Column("margin", Integer),
    Column("accuracy", Integer),
    Column("line", Text),
    Index("daily_tries_table", "table_id", unique=True),
    Index("daily_tries_mark", "day", "mark", "deal", unique=True),
    Index("daily_tries_order", "day", "deal", "margin", "accuracy"),
)

# How many people had each result, so that a score costs the same however many have played.
daily_tallies = Table(
    "daily_tallies",
    metadata,
    Column("day", Integer, primary_key=True),
    Column("deal", Integer, primary_key=True),
    Column("margin", Integer, primary_key=True),
    Column("accuracy", Integer, primary_key=True),
    Column("people", Integer, nullable=False),
    sqlite_with_rowid=False,
)

daily_players = Table(
    "daily_players",
    metadata,
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    # So many days in a row were played whole, up to this one.
    Column("streak", Integer, nullable=False, server_default="0"),
    Column("last_day", Integer, nullable=False, server_default="0"),
    # The next day on which a reminder may go, if they have asked for them.
    Column("remind_on", Integer),
    Index("daily_players_reminder", "remind_on"),
)

# Those who are in a group's daily standings.
daily_members = Table(
    "daily_members",
    metadata,
    Column("league_id", ForeignKey("leagues.id"), primary_key=True),
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    Index("daily_members_person", "person_id"),
)

cups = Table(
    "cups",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("code", Text, nullable=False),
    Column("league_id", ForeignKey("leagues.id"), nullable=False),
    # The league again until the cup is over, so that it has one at a time.
    Column("open_in", Integer),
    # As for a table.
    Column("version", Integer, nullable=False),
    Column("active", Boolean, nullable=False),
    Column("state", JSON, nullable=False),
    # The chat's own state: where the cup is shown, and its messages.
    Column("display", JSON, nullable=False),
    Index("cups_code", "code", unique=True),
    Index("cups_open", "open_in", unique=True),
    Index("cups_active", "active"),
    Index("cups_league", "league_id", "id"),
)

# What every table is dealt in a cup with the same cards. It is apart, so that no screen has it.
cup_deals = Table(
    "cup_deals",
    metadata,
    Column("cup_id", ForeignKey("cups.id"), primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("hand", Integer, primary_key=True),
    Column("cards", JSON, nullable=False),
)

# Where each person came in a cup that was played to its end.
cup_places = Table(
    "cup_places",
    metadata,
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    Column("cup_id", ForeignKey("cups.id"), primary_key=True),
    Column("place", Integer, nullable=False),
    Index("cup_places_cup", "cup_id"),
)

# In the next tables a mark is a hash of a Telegram id, which being forgotten does not change.

# Strangers whom a person will not sit with.
avoids = Table(
    "avoids",
    metadata,
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    Column("mark", Text, primary_key=True),
)

# Who has sat among strangers in the last day, and under which name.
visits = Table(
    "visits",
    metadata,
    Column("table_id", ForeignKey("tables.id"), primary_key=True),
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    Column("mark", Text, nullable=False),
    Column("alias", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("walked_out_at", Double),
    Index("visits_mark", "mark"),
    Index("visits_age", "at"),
)

# The link by which a friend joins the pool as this person's partner.
pair_links = Table(
    "pair_links",
    metadata,
    Column("person_id", ForeignKey("people.id"), primary_key=True),
    Column("code", Text, nullable=False),
    Column("until", Double, nullable=False),
    Index("pair_links_code", "code", unique=True),
)

# One row, once the operator has set anything. Its version rises with any change to it or to blocks.
desk = Table(
    "desk",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("version", Integer, nullable=False),
    Column("notice", Text, nullable=False, server_default=""),
    Column("draining", Boolean, nullable=False, server_default=false()),
)

# Each is of a person, with their mark, or of a group.
blocks = Table(
    "blocks",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("mark", Text),
    Column("person_id", ForeignKey("people.id")),
    Column("league_id", ForeignKey("leagues.id")),
    # False until they have been taken from their tables.
    Column("enforced", Boolean, nullable=False, server_default=false()),
    Index("blocks_mark", "mark", unique=True),
    Index("blocks_league", "league_id", unique=True),
    sqlite_autoincrement=True,  # An old button must not come to name another row.
)

# What players have sent the operator: feedback, or a report of someone at a table.
letters = Table(
    "letters",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("person_id", ForeignKey("people.id"), nullable=False),
    Column("at", Double, nullable=False),
    # For a report, the name that its subject played under.
    Column("text", Text, nullable=False),
    Column("table_id", ForeignKey("tables.id")),
    Column("about_id", ForeignKey("people.id")),
    Column("about_mark", Text),
    Column("done", Boolean, nullable=False, server_default=false()),
    Index("letters_person", "person_id", "table_id", "about_id", unique=True),
    Index("letters_waiting", "done", "id"),
    sqlite_autoincrement=True,
)

# The people, groups and matches that were in play on each recent day, by our own ids.
activity = Table(
    "activity",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("day", Integer, primary_key=True),
    Column("subject", Integer, primary_key=True),
    Index("activity_subject", "kind", "subject", "day"),
    sqlite_with_rowid=False,
)

# Invitations that were sent by way of inline mode and have a table.
inline_messages = Table(
    "inline_messages",
    metadata,
    Column("message_id", Text, primary_key=True),
    Column("table_id", ForeignKey("tables.id"), nullable=False),
    Column("invitation", Text, nullable=False),
    Column("language", Text, nullable=False),
    # When it was given its match's result. It is kept a day more, so a late tap opens no table.
    Column("finished_at", Double),
)

inbox = Table(
    "inbox",
    metadata,
    Column("update_id", BigInteger, primary_key=True, autoincrement=False),
    Column("received_at", Double, nullable=False),
    Column("waiting", Boolean, nullable=False),
    Column("body", Text),
    Index("inbox_waiting", "waiting", "received_at"),
)

# One row: the last moment at which the bot is known to have run.
pulse = Table(
    "pulse",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("at", Double, nullable=False),
)

leases = Table(
    "leases",
    metadata,
    Column("name", Text, primary_key=True),
    Column("holder", Text, nullable=False),
    Column("beat", BigInteger, nullable=False),
)
