## The language itself

language-name = English
language-direction = ltr
language-digits = 0123456789
language-point = {"."}
language-calendar = gregorian
language-timezone = UTC
language-first-day = monday
date = { $day } { $month ->
    [1] Jan
    [2] Feb
    [3] Mar
    [4] Apr
    [5] May
    [6] Jun
    [7] Jul
    [8] Aug
    [9] Sep
    [10] Oct
    [11] Nov
   *[12] Dec
} { $year }
list-separator = {", "}
separator = {" · "}

## Terms

# The computers, by seat, from the Shahnameh.
computer-0 = Giv
computer-1 = Rostam
computer-2 = Tahmineh
computer-3 = Zal
computer-4 = Simorgh
computer-5 = Tus
unnamed = Player { $number }
namesake = { $name } (no. { $number })
you = You
us = Us
them = Them
partner = { $name } (partner)
in-your-seat = { $name } (your seat)
labelled = { $name }: { $text }
forgotten = a former player
free-seat = (free)
unnamed-group = Your group
suit-S = spades
suit-H = hearts
suit-C = clubs
suit-D = diamonds
trump-S = ♠️ spades
trump-H = ♥️ hearts
trump-C = ♣️ clubs
trump-D = ♦️ diamonds
call-sars = Sars
call-nars = Nars
call-tak-nars = Tak-nars
order-sars = No trump. Ace is high.
order-nars = No trump. 2 is high, ace is low.
order-tak-nars = No trump. Ace, then 2, 3 … king.
level-easy = Easy
level-normal = Normal
level-expert = Expert
seconds = { $count } s
minutes = { $count } min
hours = { $count } h
on = on
off = off
value-auto = only with computers
value-table = automatic
to-marks = to { $count }

## Buttons

button-join = Join
button-join-side = Join { $side }
button-join-instead = ⇄ { $join } instead
button-join-partner = Join 🤝 { $name }
button-get-seat = 🪑 Get a seat
button-add-computer = 🤖 Seat a computer
button-remove-computer = Take a computer away
button-leave = Leave
button-options = ⚙ Options
button-done = ✓ Done
button-start = Start
button-start-with-computers = Start with computers
button-back = ↩ Back
button-my-cards = My cards
button-in-private = In private
button-take-seat = Take a 🤖 seat
button-take-back = ↩ I am back: give me my seat
button-resume = ▶ Resume
button-come-back = I'm back
button-hint = 💡 Hint
button-take-card-back = ↩️ Take back
button-lay-down = ⏩ Play { $count } sure tricks
button-redeal = New deal
button-call-S = ♠️
button-call-H = ♥️
button-call-C = ♣️
button-call-D = ♦️
button-keep = Keep it
button-keep-card = Keep { $card }
button-pass = Take the next
button-revoke = Play and forfeit
button-confirm = Yes, this card
button-cancel = Cancel
button-rematch = Rematch
button-new-game = 🃏 New game
button-mini-app = 📱 Mini App
button-home = 🏠 Home
button-home-table = ▶ Back to your table
button-home-computers = 🤖 With computers
button-home-friends = 💌 With friends
button-home-daily = 📅 Daily deals
button-home-learn = 🎓 Learn
button-lessons = Lessons
button-lesson-next = Next ▶
button-lesson-tips = Next: tips ▶
button-try-the-tips = 🎓 Try each one
button-play = ▶ Play
button-daily-play = ▶ Play deal { $number } of { $of }
button-daily-go-on = ▶ Play on: deal { $number } of { $of }
button-next-deal = Next deal ▶
button-daily-share = 💌 Share your day
button-daily-remind = 🔔 Remind me
button-daily-quiet = 🔕 No reminders
button-home-rules = 📖 How to play
button-home-record = 📊 Your record
button-home-leagues = 🏆 Leagues
button-home-history = 📜 Past matches
button-settings = ⚙ Settings
button-language-of-table = Each table's language
button-pause = Pause the match
button-end-match = End the match
button-close-lobby = Close this table
button-replace = Replace { $name }
button-oppose = No
button-agree-end = I agree: end it
button-agree-replace = I agree: put out
button-concede-hand = 🏳 Give up this hand
button-concede-match = 🏳 Give up the match
button-agree-hand = I agree: lose hand
button-agree-match = I agree: lose match
button-play-on = No, play on
button-claim = 🏁 Claim the match
button-call-time = ⏰ Computer plays for { $name }
button-confirming-on = Ask me before each card
button-confirming-off = Play at one tap
button-add-to-group = 👥 Add to a group
button-forget = Yes, forget me
button-previous = ◀ Earlier
button-next = Later ▶
button-review = 🎓 Review
button-see-trick = Trick { $trick }
button-all-cards = 🃏 Step through, all cards up
button-other-hand = Hand { $number }
button-back-to-table = ▶️ Back to my cards
button-match = Match { $number }
button-match-guest = { $name }: { $score }
button-table = Table { $number }: { $names }
button-next-up = ✋ I'm next
button-next-pair = 🙌 Next, as a pair
button-pair = 🤝 Pair up with { $name }
button-leave-queue = Leave the queue
button-hold-seat = 🤝 Hold a seat for my partner
button-sit-with = Join as { $name }'s partner
button-tell-me = 🔔 Tell me
button-do-not-tell-me = 🔕 Don't tell me
button-open-bot = Open the bot ↗
button-go-to-group = Go to the table ↗
button-invite = 💌 Invite
button-send-invitation = 💌 Invite a friend
button-withdraw = Withdraw the link
button-top-tonight = Tonight
button-top-week = This week
button-top-all = All time
button-top-pairs = 🤝 Pairs
button-top-people = 👤 People
button-higher = ▲ Higher
button-lower = ▼ Lower
button-old-league = 📚 The league before
button-this-league = ↩ This league
button-referee-front = ⚖️ Referee
button-referee-bar = 🚫 Bar someone
button-referee-barred = Lift a bar
button-referee-afresh = Start the league afresh
button-afresh = Yes, start afresh
button-void = ⚖️ Void this match
button-unvoid = ⚖️ Undo the void

## Lobby

lobby-title = 🃏 <b>Hokm</b> · first to { $count ->
    [one] 1 mark
   *[other] { $count } marks
}
lobby-side = { $side } Team: { $names }
lobby-join = <b>Tap Join to play.</b> It starts when every seat is taken.
lobby-ready = <b>Tap Start</b>, or Join to take a computer's seat.
lobby-host = <b>Tap Start</b> to play with computers, or Invite to bring friends.
lobby-old-rules = This rematch keeps the last match's rules. The group's settings are now: { $settings }.
lobby-help = Start fills the free seats with computers.
lobby-unrated = 💡 Hints are on, so this match is unrated.
lobby-held = ⏳ Is a seat held for you? Tap Join within a minute.
lobby-held-partner = ⏳ A partner's seat waits for two minutes.
lobby-guest = { $name } starts the match, or it begins when every seat is taken.
lobby-invitation = <b>Tap Invite</b> to ask friends, or wait for those you have asked. Whoever opens this link takes a seat:
lobby-opened = 🔔 A Hokm table has opened in { $group }.
invitation-text = Come and play Hokm with me.
rematch-asked = 🃏 { $name } wants a rematch.
at-table = Table { $number } · { $text }
which-table = Which table is { $command } for?
held-for = ⏳ held for { $name }
held-for-partner = ⏳ held for { $name }'s partner
partner-held = 🤝 A seat is held for two minutes for the partner of { $name }.
partner-who = Who is it? Tap their name, or reply to them with /partner. Until then, anyone may say that it is them.
partner-by-reply = To keep it for one person, reply to them with /partner.
partner-named = 🤝 { $name }: a partner has kept you a seat. Tap Join here within two minutes.
seat-offered = 🔔 { $names }: you are next. Sit down within a minute, or you leave the queue.
seat-kept = 🔔 { $names }: another match? In a minute your seats go to the queue.
seat-free-now = One has a free seat right now: /table shows it.
seat-free = 🔔 { $names }: there is a free seat. It is not held, so be quick.
seat-taken = That seat has been taken. You keep your place in line.
queue = ✋ Next: { $names }
queue-winners-stay = Winners stay; the others make room.
queue-all-stay = The players may all stay for a rematch.
queue-missed = ⌛ { $names }: your minute passed, so you left the queue. /next puts you back in it.
queue-ended = { $names }: the last table closed, and its queue with it. /newgame opens another.
queue-pair = { $first } + { $second }
queue-half-a-pair = { $name } (needs a partner)
queue-more = and { $count } more
queue-title = ✋ <b>Next in line</b>
queue-place = { $place }. { $names }
lobby-unreached = 📭 { $names }: <a href="{ $link }">open the bot</a> to get your cards.
lobby-expired = This table closed because nobody started it. /newgame opens another.
lobby-ended = This table was closed. /newgame opens another.
newgame-usage = Try /newgame, or add players (2, 3, 4 or 6) and marks (1, 3, 5 or 7): <code>/newgame 3</code>, <code>/newgame to 5</code>, <code>/newgame 6 to 3</code>.
late-newgame = I was away when a table was asked for. Still want one?
late-resume = I was away when you asked to carry on. Send /resume again once the players are here.
open-table = Here is the table in the Mini App. The buttons in the chat go on working too.
table-in-other-topic = The table is in another topic. To move it here, a player can /pause it there and /resume it here.
table-outside-comments = The table is not among these comments. Open the group itself to see it.

## Options: a button's label, then the line that explains it

option-players = 👥 Players
about-players = How many play. Four and six play in two teams; two and three each play alone.
option-points = 🏁 Marks to win
about-points = The marks that win the match. Winning a hand earns one.
option-partners = Partners by aces
about-partners = The next ace shows the hakem's partner.
option-all_tricks = All tricks
about-all_tricks = Every trick is played; each past 7 is a mark.
option-revoke = Revoke forfeits
about-revoke = Not following suit is allowed, and loses the hand.
option-no_trump = Sars and nars
about-no_trump = The hakem may call sars, nars or tak-nars.
option-bam = Bam
about-bam = After a kot, taking every trick wins the match.
option-redeal = Redeal
about-redeal = A hakem with nothing above 10 may ask for a new deal.
option-three_ending = Until unbeatable
about-three_ending = With three, play goes on until nobody can catch the leader. If two tie for most, the third scores.
option-level = 🤖 Computers
about-level = How well the computers play.
option-hints = Hints
about-hints = A player may ask what to play. Turning them on among people makes the match unrated.
option-winners_stay = Winners stay
about-winners_stay = If people are queueing, the winners keep their seats and the next in line take the others.
option-quick = Quick play
about-quick = Your only legal card plays itself; the timing can give it away.
option-turn_seconds = ⏱ Turn clock
about-turn_seconds = How long a turn may take. After that, a computer plays the card.
option-pictures = Picture table
about-pictures = The table is drawn as a picture.
option-admins_only = Admins only
about-admins_only = Only admins can open a table.
option-only_topic = One topic only
about-only_topic = Tables open only in the topic where this is turned on.
option-language = 🌐 Language
about-language = The language of the table and of my replies here. Each player can choose another for their own cards.
option-own_language = 🌐 My language
about-own_language = For all that only you see. Automatic follows the group at its tables, and your app elsewhere. An admin sets a group's under /settings.
option-confirms_cards = 👆 Confirm each card
about-confirms_cards = I ask before playing each card that you tap in a chat, at every table.
option-sound = 🔈 Sound
about-sound = Quiet sounds for a card, a trick and your turn.
option-speed = Speed
about-speed = How fast the cards move, and how long a finished trick stays.
speed-calm = Calm
speed-normal = Normal
speed-brisk = Brisk
option-one_tap = One tap plays
about-one_tap = Otherwise the first tap lifts a card, and the second plays it.
option-four_colours = Four-colour suits
about-four_colours = Clubs are green and diamonds blue.
option-large_cards = Large cards
about-large_cards = A large rank and suit, in place of the pictures.
option-line = <b>{ $name }</b>: { $about }
option-state = { $name }: { $state }
house-rules = ⚙ { $rules }
settings-title = ⚙ <b>Settings for this group</b>
own-settings-title = ⚙ <b>Your settings</b>, and how your new tables begin. Until you choose otherwise, With computers is to 3, against Normal, with no clock.
options-title = ⚙ <b>Options for this table</b>
settings-how = Tap one to read about it or change it.
section-house = 📜 House rules
section-more = 💡 Hints and more
section-group = 🃏 Tables
section-league = 🏆 League
option-most_tables = Tables at once
about-most_tables = The most tables at once. They share the group's messages, so each is shown less often.
option-timezone = Time zone
about-timezone = It says when the league's evenings and weeks begin. /timezone sets any other.
option-first_day = Week begins
about-first_day = The day on which the league's week begins.
option-champion = Weekly champion
about-champion = When a week ends, I announce who won most.
option-hears_words = Words as commands
about-hears_words = A message that is only «حکم», «امتیاز» or «میز» does what /newgame, /score or /table does. For this I must hear the talk, so make me an admin. I store none of it.
zone-Tehran = Tehran
zone-Berlin = Berlin
zone-UTC = UTC
day-saturday = Saturday
day-sunday = Sunday
day-monday = Monday
day-tuesday = Tuesday
day-wednesday = Wednesday
day-thursday = Thursday
day-friday = Friday
timezone-usage = 🕒 It is { $time } here, in { $zone }. An admin changes that by naming a city: <code>/timezone Toronto</code>.
timezone-unknown = I know no such time zone, so it stays { $zone }, where it is { $time }. Name your country, its capital or an offset, as in <code>/timezone Iran</code> or <code>/timezone UTC+3:30</code>.
timezone-set = 🕒 The time zone here is now { $zone }, where it is { $time }.
referee-front =
    ⚖️ <b>Referee</b>
    What you do here is announced with your name. To void a match, open it in /history.
referee-bar = 🚫 Who may no longer sit at this group's tables? These have been here lately. A match that has begun goes on: /replace takes them out of it.
referee-bar-nobody = Nobody has been at this group's tables yet.
referee-barred = These are barred. Tap someone to let them play again.
referee-barred-nobody = Nobody is barred.
referee-afresh = Start the league afresh? Everyone's rating and record here begin again, and this cannot be undone. The old league stays under /top, for reading.
correcting = I am working the league out again.
ruled-void = ⚖️ { $referee } voided match { $number } ({ $names }). The ratings and lists are as if it had not been played.
ruled-unvoid = ⚖️ { $referee } undid the void of match { $number } ({ $names }). It counts again.
ruled-bar = ⚖️ { $referee } barred { $name } from this group's tables.
ruled-unbar = ⚖️ { $referee } lifted the bar on { $name }.
ruled-afresh = ⚖️ { $referee } started the league afresh. The old one stays under /top.
match-void = ⚖️ Void: it counts for nothing.
refused-barred = An admin has barred you from this group's tables. You can still play in my private chat.
refused-already-done = That has been done already.
refused-match-not-in-league = That match does not count in the present league, so it cannot be changed.
refused-league-is-empty = No match has been finished in this league yet, so it is as good as new.
refused-no-such-table = There is no table { $number } here. Send the command with no number.

## Table

table-title = <b>Hand { $number }</b> · Hokm { $trump } · to { $points }
table-title-calling = <b>Hand { $number }</b> · to { $points }
marks = { $count ->
    [one] 1 mark
   *[other] { $count } marks
}
tricks = { $count ->
    [one] 1 trick
   *[other] { $count } tricks
}
sign-winning = (winning)
sign-took = ✓ took it
sign-turn = 👉
doing-call = naming trump
doing-discard = discarding
doing-draw = drawing
seat-away = 💤 away
first-ace = The first ace made { $name } hakem.
aces-partners = The aces chose the sides.
redealing = The hakem has nothing above a 10. Dealing again…
draws-left = Draws left: { $count }
last-trick = <i>Last trick</i>
last-trick-cut-short = <i>The trick was cut short</i>
last-trick-brief = Last trick: { $name } took it, { $card }
news-sat = 🪑 { $name } took a seat.
news-left = 🚪 { $name } left, and a computer took over.
news-removed = 🚪 { $name } was replaced by a computer.
news-timed-out = ⏰ The computer played for { $name }.
news-went-away = 💤 { $name } is away, so the computer plays.
news-came-back = 👋 { $name } is back.
news-laid-down = ⏩ { $name } could not lose the tricks that were left, and laid them down.
news-said-no = ✋ The question was dropped when { $name } said no.
an-admin = An admin
ruled-pause = ⚖️ { $referee } paused the match, as referee.
ruled-resume = ⚖️ { $referee } resumed the match, as referee.
ruled-replace = ⚖️ { $referee } took { $name } off the table, as referee.
ruled-end = ⚖️ { $referee } ended it, as referee.
may-claim = 🏁 The other side has gone. { $names } may claim the match, or play on.
claim-soon = 🏁 The other side has gone. Play on: after 2 minutes you can claim the match.
claim-too-early = Before five tricks are played, it is no win in the rankings.
table-unreached = 📭 { $names }: tap My cards.
table-guest-unreached = 📭 I cannot write to { $names }.
paused-asked = ⏸ Paused. If a new table needs its place, it gives way after 5 minutes.
paused-deserted = ⏸ Paused: nobody is playing. Come back, or open another table with /newgame.
paused-series = ⏸ This deal waits for you until the day ends.
paused-unreachable = ⏸ Paused: I cannot post at the table. Resume once I can.
result-won = { $side } { $names } won: +{ $points }
result-kot = 💥 Kot!
result-hakem-kot = 💥 Hakem-kot!
result-bam = 🌋 Bam! Every trick, and the match.
result-revoke = 🚫 { $name } revoked.
result-conceded = 🏳 { $names } conceded the hand.
result-tie-cancels = Two tied on { $tied } tricks and cancel out, so the one with { $won } scores.
result-new-hakem = 👑 New hakem: { $name }
hand-stopped = Hand { $number } was not finished.
match-title = <b>Match { $number }</b> · { $date }
match-title-guest = <b>At { $name }'s table</b> · { $date }
match-over = <b>The match is over</b>
side-marks = { $side } { $names }: { $count ->
    [one] 1 mark
   *[other] { $count } marks
}
match-won = 🏆 <b>The match goes to { $names }</b>
match-conceded = 🏳 { $names } conceded the match.
match-ended = The match was ended early.
match-no-result = It counts for nothing.
match-claimed = 🏁 It was claimed, since the other side had gone.
match-too-short = It ended before five tricks, so the rankings count the loss but not the win.
match-walked-from-a-win = It is no win for { $names }, after a walk-out.
match-idle = Nobody was playing, so the match gave way to a new table.
match-expired = The match was closed after a day's pause.
match-gone = The match was closed: I am no longer in its group.
match-walked = It counts as a loss for { $names }, after a walk-out.
counts-as-win = It counts as a win for { $names }, who began it.
counts-as-loss = It counts as a loss for { $names }, who began it.
summons = ⏳ { $name } to play
nudge = ⏰ { $name }, it is your turn.

## Hand

hand-of = 🃏 { $group }
hand-coming = You are seated. Your cards will appear here.
hand-blank = 🃏 Your cards…
hand-your-call = 👑 <b>You are hakem. Tap a suit to make it trump.</b>
hand-your-lead = <b>Your turn</b> · lead any card
hand-your-follow = <b>Your turn</b> · follow { $suit }
hand-your-free = <b>Your turn</b> · play any card
hand-your-discard = <b>Your turn</b> · discard a card ({ $count } to go)
hand-your-draw =
    Keep a card and the next is thrown, or take the next unseen.
    <b>Your turn</b> · keep { $card }?
hand-waiting = Waiting for { $name }
hand-waiting-call = { $name } is naming trump.
hand-hurry = ⏰ Time is running out.
hand-away = 💤 The computer is playing for you. Tap a card to come back.
hand-missed = ⏰ The computer played for you. One more miss, and you count as away.
hand-trump = Hokm { $trump }
hand-hakem = 👑 { $name }
hand-hakem-is = 👑 Hakem: { $name }
hand-partner = { $side } { $count ->
    [one] Your partner
   *[other] Your partners
}: { $names }
hand-against = { $side } Against: { $names }
hand-put-out = 🚪 You were put out of this match, and a computer took your seat. You can join the next.
hand-gone = 🚪 You are no longer at this table.
hand-won = 🎉 You won hand { $number }.
hand-lost = You lost hand { $number }.
hand-drew = You kept { $kept } and threw { $thrown }.
hand-confirm = <b>Your turn</b> · you picked { $card }. Sure?
hand-revoke = ⚠️ { $card } does not follow suit. Playing it forfeits the hand, and costs { $count ->
    [one] 1 mark
   *[other] { $count } marks
}.
hand-revoke-bam = ⚠️ { $card } does not follow suit. Playing it costs { $count } marks, and by the bam the whole match.

## Answers to taps and commands

seated = You are seated.
seated-private = Your cards are in our private chat.
welcome-back = You are back in the game.
chat-moved = A new message moved your cards just now. Is this the one? Tap Yes.
cancelled = Cancelled. Nothing has changed.
left = You have left the table.
computer-added = A computer has sat down.
computer-removed = A computer has stood up.
left-table = { $name } has left the table.
left-match = { $name } left, and a computer took over.
vote-end = 🗳 End the match? Votes: { $have } of the { $need } needed.{ $nays ->
    [0] {""}
   *[other] {" "}Against: { $nays }.
}
vote-replace = 🗳 Put { $name } out of this table? Votes: { $have } of the { $need } needed.{ $nays ->
    [0] {""}
   *[other] {" "}Against: { $nays }.
}
asked-end = 🗳 A vote was called to end the match. The table shows how it stands.
asked-replace = 🗳 A vote was called to put { $name } out. The table shows how it stands.
vote-every-side = The match is rated, so each side must have a voice in it.
vote-or-call-time = With the clock off, one player's tap is enough once they have kept you waiting for 2 minutes.
voted = Your vote is counted.
vote-hand = 🏳 { $names }: give up the hand? Agreed: { $have } of { $need }.
vote-match = 🏳 { $names }: give up the match? Agreed: { $have } of { $need }.
concede-ask = 🏳 { $names }: concede?
concede-together = Your side is asked, and all who are playing must agree.
offered-hand = 🏳 { $name } asked their side to give up the hand.
offered-match = 🏳 { $name } asked their side to give up the match.
gave-up-hand = 🏳 { $name } gave up the hand.
gave-up-match = 🏳 { $name } gave up the match.
concede-hand-costs = Giving up the hand loses every trick that is left: { $count ->
    [one] 1 mark
   *[other] { $count } marks
} to the other side.
concede-hand-bam = Giving up the hand loses every trick, and so by the bam the whole match.
concede-hand-won = You have won the hand already. Giving up the rest leaves you +{ $count }.
concede-match-costs = Giving up the match is an ordinary loss.
concede-waiting = Noted. The rest of your side must agree too.
conceded = Your side has conceded.
playing-on = Your side plays on.
queued = You are number { $place } in line. I will mention you when a seat is free. /next shows the line, and /leave gives up your place.
queued-for-two = You are number { $place } in line. Your partner now taps Pair up.
left-queue = { $name } has left the queue.
not-waiting = You are no longer waiting for a seat.
you-left-queue = You have left the queue.
invited = Send the link to your friends.
invitation-withdrawn = The link no longer works. Those who have a seat keep it.
will-tell = 🔔 I will send you one private message when the next table opens here. If you have never started me in private, do that first.
will-not-tell = I will not write to you about the next table.
replace-whom = Who should be put out? A computer takes the seat. If they are playing, the match is no longer rated.
unseat-whom = Whose seat should be freed?
language-ask = Choose a language.
language-set = I will speak English here.
language-of-table = Your hands will be in each table's language.
confirming-ask = Should I ask before playing each card that you tap? The choice is yours alone, and holds at every table.
confirming-on = I will ask before each of your cards.
confirming-off = One tap plays your card.
forget-ask = This removes your name and Telegram id from every record, for good. The others keep their results. Go ahead?
forget-done = Your name and id are gone.
forget-cancelled = Nothing was removed.

refused-unknown-button = That button is not one of mine, or is too old. /table shows the table.
refused-table-closed = That table is closed. /newgame opens another.
refused-lobby-open = There is a table here already, with room for you. Tap Join on it; /table brings it down.
refused-own-lobby-open = There is a table here already, and you are at it. /table brings it down, so that you can tap Start.
refused-own-match-open = There is a table here already, and you are playing at it. /table brings it down, /leave gives up your seat, and /endgame asks to end it.
refused-match-open-with-seat = This chat has all the tables it may. Tap Get a seat. If nobody plays for { $minutes } min more, /newgame will open another.
refused-match-open = This chat has all the tables it may. /next queues for a seat. If nobody plays for { $minutes } min more, /newgame will open another.
refused-at-another-table = You have a seat at table { $number }. To change tables, /leave it first.
refused-seats-held = The free seats are held for others just now. /next gets you a place in line, or shows yours.
refused-side-held = That seat is held for someone. Join the other side.
refused-queue-first = People are queueing, and get their minute to sit down before any computer. Try again after that.
refused-rematch-begun = The rematch has begun without you. Ask its host for a link, or open your own table with /newgame.
refused-seat-waiting = There is a seat for you now. Tap Join.
refused-not-at-this-table = That cannot be done at this table.
refused-queue-full = The queue has { $most } people, which is the limit. Try later, or play in my private chat.
refused-not-queueing = You are not in the queue. /next puts you in it.
refused-own-partner = That button is for your partner to tap.
refused-has-partner = They are no longer waiting for a partner. /next queues you by yourself.
refused-hold-gone = That seat is no longer held. Tap Join if one is free.
refused-no-partners = At this table nobody chooses a partner. ⚙ Options can change that.
refused-partner-seat-taken = Your side has no free seat to hold. Join the other side first.
refused-partner-has-a-seat = They have a seat already. Send /partner again to name someone else.
refused-held-already = You have held a seat at this table once already. Your partner can tap Join.
refused-groups-only = That is for groups: send it in yours. To play with friends from here, send /newgame and tap Invite.
refused-host-only = Only the person who opened the table can do that. Ask them.
refused-invitation-gone = That invitation has been withdrawn, or its table has closed. Ask for a new link, or open your own table with /newgame.
refused-guests-full = Every seat at that table is taken. /newgame opens one of your own.
refused-no-arguments = Send that command with nothing after it. For someone else's record, send /stats as a reply to them. For tonight or this week, see /top.
refused-table-unreadable = I cannot read that match, so I have set it aside. /newgame opens a table.
refused-too-many-tables = You are at { $most } open tables, which is the limit. /leave or /endgame one of them first.
refused-no-table = There is no table here. /newgame opens one.
refused-not-seated = You are not playing at this table. Take a free or 🤖 seat if it has one.
refused-already-seated = You are already seated.
refused-already-started = The match has already started. /table shows it.
refused-not-started = The match has not started yet. Any player can tap Start.
refused-side-full = That side is full. Join the other.
refused-lobby-full = Every seat is taken. A player can tap Start.
refused-no-computer = No computer is seated. Any player can tap Start.
refused-no-free-seat = There is no free seat. /next queues for one, and /newgame may open another table.
refused-join-first = Join the table first.
refused-too-many-seated = { $seated } people are seated, too many for { $players } seats. Someone must leave first.
refused-saw-other-cards = You may have seen another seat's cards. Try again in the next hand, or /newgame if nobody is playing.
refused-not-your-turn = It is { $name }'s turn.
refused-follow-suit = You still have { $suit }.
refused-earlier-hand = That card is from an earlier hand.
refused-not-your-card = That is not your card.
refused-card-gone = You no longer hold that card.
refused-double-tap = You have just played. Tap again if you mean it.
refused-chat-moved = A new message moved your hand just now. Look, and tap again.
refused-just-appeared = That button has only just appeared. Read it, and tap again if you mean it.
refused-about-you = That vote is about you, so the others decide it.
refused-already-chosen = That choice has already been made.
refused-not-now = You cannot do that now. Wait until your hand says that it is your turn.
refused-draw-first = No card is played until the drawing is over. Keep the card on offer, or take the next.
refused-paused = The match is paused. A player can tap Resume.
refused-not-paused = The match is not paused. /table shows it.
refused-nobody-playing = Nobody is playing. Take a seat, or open another table with /newgame.
refused-players-or-admins = Only the players or an admin can do that. Once nobody has played for 5 minutes, /newgame opens another table.
refused-player-gone = That player is no longer at the table. /replace lists those who are.
refused-three-cannot-concede = With three players nobody can concede, since it would decide the hand between the other two. Play on, or /leave.
refused-concede-too-late = That was for a hand that is over. Send /concede again.
refused-other-sides-choice = That is the other side's choice. /concede asks your own.
refused-admins = Only an admin can change that. Ask one of the group's admins.
refused-admin-unknown = I could not check with Telegram whether you are an admin. Try once more. If you are an anonymous admin, send the command again.
refused-admins-open = In this group only admins open tables. Ask one, or play in my private chat.
refused-other-topic = This group plays Hokm in another topic. Send /newgame there, or ask an admin to change that.
refused-anonymous = I cannot tell who you are. Send that from your own account.
refused-not-yours = That button is for whoever asked. Send the command to get your own.
refused-hints-off = Hints are off at this table. /tips has general advice.
refused-deal-waits = That is not for a daily deal. You can just stop: it waits for you until the day ends. /daily goes on with it.
refused-day-over = That day is over, and its deals with it. There are new ones under /daily.
refused-hand-in-play = A hand can be reviewed only once it is over.
refused-no-review = That link names no match of mine. Tap Review under a hand's result.
refused-review-waiting = I am still on your earlier reviews. Ask again once they have come.
refused-enough-reviews = That is all the new reviews that I make for one person in an hour. Ask again later.
refused-coach-busy = The tables in play come first, and they leave me no time just now. Ask again in a few minutes.
refused-no-coach = Reviews need the expert player, which cannot run on this server. You can still step through the hand.
refused-forget-seated = You still have a seat at a table. Send /leave, then ask again.
refused-busy = I am carrying all the tables I can just now. Please try again in a few minutes.
refused-slow-down = That is a lot of taps. Wait a moment.
refused-storage = I could not save that, so nothing changed. Try again in a moment.
refused-fault = Something went wrong on my side. Please try again.
refused-moved-on = The table has moved on, so that no longer holds.
refused-only-watching = You can watch here. To play, tap Join in the table's own chat.
refused-own-table-open = You have a match of your own open. Go back to it, and finish it or leave it first.
refused-not-your-league = That league is for those who have played in its group, and are still in it.
refused-member-unknown = Telegram will not tell me if you are in this group. Take your seat with a tap in the group, and you can play here.
refused-no-signals = Reactions wait until the hand is over.
refused-launch-forged = Telegram has not vouched for you. Open the table from its button in the chat.
refused-launch-old = This page has been open for a day. Open the table again from the chat.
refused-no-table-to-open = There is no table to show.
refused-too-many-watchers = This table has all the watchers that it can take. Follow it in its chat.
refused-no-say = Only those who began this match decide that. You can play on, or /leave.
refused-no-claim = A match can be claimed once the other side has been gone for 2 minutes. A button then appears.
refused-no-pauses-left = You have paused twice in this match, which is the limit. Another player can still pause it.
refused-put-out = You were put out of this match, so you cannot sit at it again. You can join the next.
refused-no-seat-on-your-side = Your side has no free seat now, and you cannot play against it.
refused-cannot-end = This match is rated, so ending it needs a voice from each side. If the others have gone, you can claim it after 2 minutes.
refused-cannot-replace = A vote on that could not pass here. If they fall silent, the computer plays for them. With the clock off, tap again once you have waited 2 minutes.

## Hints

advice-play = 💡 Play { $move }.
advice-discard = 💡 Discard { $move }.
advice-call = 💡 Call { $move }.
advice-keep = 💡 Keep it.
advice-pass = 💡 Take the next.
advice-redeal = 💡 Ask for a new deal.
hint-longest = No suit among your five is longer.
hint-no-trump = In that order, at least two of your five are top cards.
hint-redeal = You have nothing above a 10.
hint-weakest = None of your cards is weaker.
hint-keep = It is stronger than most of the cards that you have not seen.
hint-pass = Most of the cards that you have not seen are stronger.
hint-only = It is the only card that you may play.
hint-sure = No opponent can beat it.
hint-master = Nobody else has a higher card of its suit, so only a trump can beat it.
hint-only-trumps = You have only trumps left.
hint-draw-trumps = You hold more than your share of trumps, so draw out the others.
hint-partner-trumps = Your partner has none of this suit, and may be able to trump it.
hint-return = Your partner began a trick with this suit, so play it back.
hint-shorten = Once this short suit is gone, you can trump it.
hint-lead-low = Begin with a low card, and keep your higher ones for later.
hint-partner-winning = Your partner is winning the trick so far, so keep your better cards.
hint-save = Your { $other } could still be beaten, so keep it.
hint-cannot-win = You cannot take this trick, so give up a card that you can spare.
hint-must-overtake = Every card that you may play beats your partner's.
hint-cheapest-win = It is your lowest card that takes the trick.
hint-trump = You cannot follow suit, and this trump beats every card so far.
hint-force = It beats every card played so far, so the opponents need a better one.
hint-protect = Your partner's card could still be beaten, and this one is stronger.
hint-return-trumps = Your partner, the hakem, began a trick with a trump, so play trumps back.
hint-make-them-cut = The opponents can beat it only by using up a trump.
hint-draw-out = Only { $other } or a trump can beat it, and you hold another as good.
hint-judgement = No simple rule decides here, but it is what the computer would do.

review-title = 🎓 <b>Review of hand { $number }</b>
review-title-deal = 🎓 <b>Review of deal { $number }</b>
review-trump = Hokm { $trump }
review-coming = I am going over that hand. One moment…
review-you-won = You won { $ours }–{ $theirs }.
review-you-lost = You lost { $ours }–{ $theirs }.
review-accuracy = Your accuracy: { $accuracy }%
review-you-were-clean = I found no clear mistake of yours.
review-no-choices = You had no real choice to make.
review-accuracies = Accuracy
review-accuracy-of = { $name }: { $accuracy }%
review-clean = I found no clear mistake by any of them.
review-nobody-chose = No person had a real choice to make.
review-you-played = Trick { $trick }: you played { $card }.
review-other-played = Trick { $trick }: { $name } played { $card }.
review-you-called = You called { $card }.
review-other-called = { $name } called { $card }.
review-better = { $other } was better.
review-chance-fell = The chance of winning the hand fell from about { $other_chance }% to { $chance }%.
review-cost = On average that costs about { $marks }.
review-no-matter = It was unlikely to change who won the hand.
review-chance-rose = That gave about a { $chance }% chance of winning the hand, against { $other_chance }% with { $other }.
review-gain = On average that does better than { $other } by about { $marks }.
review-a-mark-in = a mark in every { $count } such hands
review-tricks = Tricks so far: { $tricks }
review-meanwhile = ⏳ Your match goes on meanwhile, and so does any clock.
review-fair = <i>Only people's choices are judged, each on what its player could know then.</i>
fault-revoke = { $card } did not follow suit, which forfeits the hand.
fault-into-a-cut = An opponent was known to have none of the suit of { $card }, and might trump it.
fault-missed-partners-cut = A partner had none of that suit, and might have trumped it.
fault-missed-master = Nobody else had a higher card of that suit.
fault-needless-trump = The opponents had no trumps left to draw.
fault-trumps-not-drawn = With more than a fair share of the trumps, it pays to draw out the others.
fault-exposed = { $card } could still be beaten by a higher card of its suit.
fault-won-dearly = It would have taken the trick more cheaply.
fault-too-low = Fewer cards could have beaten it.
fault-overtook = A partner was already winning the trick.
fault-left-to-partner = A partner was winning, but could still be beaten.
fault-missed-trick = It would have taken the trick.
fault-missed-lead = It would have beaten the opponent's card.
fault-threw-trump = { $card } spent a trump on a trick that it could not take.
fault-threw-master = { $card } was the best card left in its suit.
fault-threw-high = Neither could take the trick, so the lower was the one to give up.
fault-call-shorter = It was the longer suit among the five cards.
fault-call-weaker = Its cards were higher.
fault-call-no-trump = The five cards were worth more in that order.
fault-call-a-suit = The five cards were worth more with a trump.
cost-kept = Kept, { $card } had a better chance of taking a trick later.
cost-now = This very trick was likelier to be won with it.
cost-another = After it, { $taker } had a better chance of taking a trick.
cost-partner = After it, a partner had a better chance of taking a trick with { $suit }.
cost-sum = In the deals that I tried, it did better than { $card }.

luck-usual = 🎲 Nothing unusual in the deal: { $had }.
luck-unusual = 🎲 The deal was lopsided: { $had }.
luck-dealt = { $names } got { $figures }
luck-drawn = { $names } saw { $figures }
luck-figures = { $aces } of the { $all_aces } aces{ $all_trumps ->
    [0] {""}
   *[other] {" "}and { $trumps } of the { $all_trumps } trumps
}

## Lessons: each has a title, a task and a reply to a wrong answer for each step, and a last word

lessons-basics = The game in five minutes
lessons-tips = Tips
lessons-basics-at = Lesson { $number } of { $of }
lessons-tips-at = Tip { $number } of { $of }
learn-in-private = 🎓 Learn Hokm in five minutes, by playing it in my private chat.
lesson-try-again = { $why } Try again.
lesson-revoke = This trick began with { $suit }, and you still have some, so you must play one.
lesson-take = Take a trick
lesson-take-1 = Each player lays one card: that is a <b>trick</b>. The highest card of the first card's suit, here hearts, takes it. From the top: A, K, Q, J, 10… <b>Take this one.</b>
lesson-take-1-wrong = That heart is lower than the jack, so the jack would take the trick.
lesson-take-done = ✅ Your king was the highest heart, so the trick is yours. Whoever takes a trick begins the next.
lesson-follow = Follow suit
lesson-follow-1 = If you have the first card's suit, you must play it, even to lose. Nothing beats this ace in its suit. <b>Give up the card that you will miss least.</b>
lesson-follow-1-wrong = The king would lose to the ace too. Keep it: it can take a later trick.
lesson-follow-done = ✅ You followed suit and kept your king, which is now the highest diamond.
lesson-cut = Cut with a trump
lesson-cut-1 = One suit is <b>trump</b>, or hokm: here, spades. Any trump beats every other suit. You have no clubs, so you may play anything. <b>Take the trick, cheaply.</b>
lesson-cut-1-wrong = Only a spade beats the ace of clubs, and your lowest spade is enough.
lesson-cut-done = ✅ Even a 4 of trumps beats an ace. That is called cutting.
lesson-call = Name trump
lesson-call-1 = The <b>hakem</b> sees five cards and names trump for the whole deal. Now that is you. <b>Pick the suit that will give you most trumps.</b>
lesson-call-1-wrong = Count your cards: you have four of another suit. Many trumps beat one high one.
lesson-call-done = ✅ The suit that you have most of is the best trump. Now everyone gets 13 cards, and the hakem begins.
lesson-partner = Play with a partner
lesson-partner-1 = Tahmineh, opposite you, is your <b>partner</b>. Her tricks count as yours, and her king is winning. <b>What do you play?</b>
lesson-partner-1-wrong = Your partner has this trick already. Keep the ace to take another.
lesson-partner-done = ✅ The trick is your side's, and you still have the ace for a second.
lesson-win = Win a hand
lesson-win-1 = <b>Seven tricks</b> win the hand, and each side has five. One low trump is still out, and could cut your ace of hearts. <b>Make its holder play it now, by following suit.</b>
lesson-win-1-wrong = The last trump could still cut that. Begin with a higher trump, and its holder must follow suit with it.
lesson-win-2 = Their last trump is gone, and you have six tricks. <b>Take the seventh.</b>
lesson-win-2-wrong = Any other diamond beats the 3. You hold a card that nothing can beat.
lesson-win-done = 🎉 Seven tricks win the hand and a <b>mark</b>, or more for a 7–0, called a kot. A full match is to 7 marks. You can play Hokm now!
lesson-strong-call = Call your strongest suit
lesson-strong-call-1 = You have two diamonds and two clubs. <b>Name trump.</b>
lesson-strong-call-1-wrong = Take a longest suit, and of two, the one with the ace and king.
lesson-strong-call-done = ✅ The ace and king of trumps are two sure tricks.
lesson-draw = Draw trumps early
lesson-draw-1 = You hold eight of the 13 trumps, with the three highest. <b>Make the others give up theirs.</b>
lesson-draw-1-wrong = Begin with a trump that cannot lose. The others must follow with theirs.
lesson-draw-done = ✅ Three of the other five trumps fell at once. Soon nobody can cut your side's cards.
lesson-aces = Cash your aces
lesson-aces-1 = You have six diamonds, so the others have few, and will soon be able to cut them. <b>Play the ace that cannot wait.</b>
lesson-aces-1-wrong = That leaves your ace of diamonds to wait, and later it may be cut.
lesson-aces-done = ✅ Everyone still had a diamond, so the ace was safe. Later it might not have been.
lesson-shorten = Run a suit out
lesson-shorten-1 = Your trumps, hearts, are too low to win unless they cut. For that you must have none of a suit. <b>Empty one.</b>
lesson-shorten-1-wrong = After that you would still hold every suit. Look for a suit with only one card.
lesson-shorten-2 = Your only spade lost, and now they are playing spades again. <b>Take this trick.</b>
lesson-shorten-2-wrong = Only a heart, which is trump, can beat the queen.
lesson-shorten-done = ✅ A tiny trump took a trick, since you had no spades left.
lesson-return = Return your partner's suit
lesson-return-1 = Your partner began the last trick with a spade, and may hold more good ones. <b>Help her.</b>
lesson-return-1-wrong = By beginning with a spade, your partner asked for spades. Play that suit back.
lesson-return-done = ✅ She had the king. And with no spades left, you can cut the next.
lesson-leave = Leave your partner's trick
lesson-leave-1 = You have no hearts, and could cut. But look at whose ace that is. <b>What do you play?</b>
lesson-leave-1-wrong = Your partner has this trick already. Keep your trumps and high cards, and give up a low one.
lesson-leave-done = ✅ The trick is your side's anyway, and you kept all your trumps.
lesson-weak = Find the hakem's weak suit
lesson-weak-1 = Zal, the hakem, played last and did not beat your 10 of diamonds. <b>Play where he is weak.</b>
lesson-weak-1-wrong = You know nothing of Zal's cards in that suit. Play the one in which he could not beat your 10.
lesson-weak-done = ✅ The high diamonds were your partner's, and the hakem had to follow.
lesson-count = Count the tricks
lesson-count-1 = They have six tricks, so one more wins them the hand. <b>Is this a time to save your best card?</b>
lesson-count-1-wrong = They would take this trick, their seventh, and the hand would end with your ace unplayed.
lesson-count-done = ✅ Six each, and you begin the last trick. At six, every trick decides.

## Daily deals

daily-title = 📅 <b>Daily deals</b> · { $date }
daily-about = Everyone plays the same four deals today, once, with no clock. Take more tricks than the others did with your cards. If you tie, whoever chose their cards more accurately wins.
daily-deal = Deal { $number } of { $of }
daily-you-won = 🎉 <b>You won 7–{ $fewer }</b>
daily-you-lost = <b>You lost { $fewer }–7</b>
daily-par-won = With your cards, the expert won 7–{ $fewer }.
daily-par-lost = With your cards, the expert lost { $fewer }–7.
daily-result-won = won 7–{ $fewer }
daily-own-won = won 7–{ $fewer }
daily-result-lost = lost { $fewer }–7
daily-own-lost = lost { $fewer }–7
daily-result-same = was more accurate
daily-score = This deal scores <b>{ $score }%</b> so far, against the expert{ $count ->
    [0] {""}
    [one] {" "}and 1 other player
   *[other] {" "}and { $count } other players
}.
daily-tie = Equal tricks go by accuracy, and the expert's was { $accuracy }%.
daily-scoring = Working out your score…
daily-unfinished = The day ended before this deal did.
daily-so-far = After { $done } of 4 deals: <b>{ $score }%</b>
daily-total = Today: <b>{ $score }%</b>
daily-yesterday = Yesterday: { $score }%
daily-streak = 🔥 Streak: { $count ->
    [one] 1 day
   *[other] { $count } days
}
daily-try = { $square } Deal { $number }: { $result } · { $score }%
daily-unbeaten = Nobody has done better.
daily-parted = Trick { $trick }: you played { $own }; { $who } played { $other }, and { $result }.
daily-parted-calling = You called { $own }; { $who } called { $other }, and { $result }.
daily-the-expert = the expert
daily-the-best = the best player
daily-time-left = Time left today: { $time }
daily-next-in = New deals in { $time }
daily-reminded = 🔔 If you have not finished, I remind you soon after { $time }, { $zone } time.
daily-reminder = 📅 Today's deals are waiting for you.
daily-share = Hokm daily deals, { $date }: { $squares } { $score }%
daily-place = { $place }. { $name } · { $score }%
daily-place-so-far = { $place }. { $name } · { $score }% after { $done } of 4
daily-nobody-yet = Nobody here has played yet today.
daily-for-a-group = <i>Four deals, the same for everyone, played in private. This list has those who tap Play or send /daily here.</i>

## Scores and records

score-title = <b>Score</b>
score-hand = { $number }. { $won }
score-tricks = Tricks { $tricks }
score-hakem = Hakem was { $name }, hokm { $trump }
score-kot = kot
score-hakem-kot = hakem-kot
score-bam = bam
score-revoke = revoke
score-conceded = conceded
score-tie = a tie cancels out
score-taken-back = card taken back
score-in-play = Hand { $number }, tricks: { $tricks }
score-totals = <b>Matches here: { $count }</b>
no-results = No match has been finished here yet.
no-results-private = No match has been finished in private yet. A group's are listed in that group, and /stats sums up all of yours.
stats-here = 📊 <b>{ $name }</b>, in this chat
stats-everywhere = 📊 <b>{ $name }</b>, at all your tables
stats =
    Matches: won { $wins } of { $matches }, rated or not
    Walk-outs: { $walk_outs }
    Hands: won { $hands_won } of { $hands }
    As hakem: won { $hakem_won } of { $hakem_hands }
    Kots: { $kots_for } for, { $kots_against } against
stats-accuracy = 🎓 Accuracy: { $accuracy }% in the last { $count ->
    [one] reviewed hand
   *[other] { $count } reviewed hands
}
stats-accuracy-up = ↗ Up from { $before }% in those before
stats-accuracy-down = ↘ Down from { $before }% in those before
stats-accuracy-level = The same as in those before
stats-rated = Rated matches: won { $wins } of { $matches }
stats-rating = Rating: { $rating }
stats-partner = Best partner: { $name }, won { $wins } of { $matches }
stats-none = { $name } has not finished a match here yet.
stats-nowhere = { $name } has not finished a match yet.
top-all = 🏆 <b>Ranking</b> · all time
top-week = 🏆 <b>Ranking</b> · this week
top-tonight = 🏆 <b>Ranking</b> · tonight
top-all-pairs = 🏆 <b>Best pairs</b> · all time
top-week-pairs = 🏆 <b>Best pairs</b> · this week
top-tonight-pairs = 🏆 <b>Best pairs</b> · tonight
top-line-wins = { $place }. { $name } · won { $wins } of { $matches }
top-unranked = { $name } is not on this list yet.
top-none-yet = Nobody is ranked for this time yet. A match is rated if it begins with a person in every seat, and hints off.
top-usage = Try /top, or add tonight, week or all, then pairs or a page number: <code>/top week</code>, <code>/top tonight pairs</code>, <code>/top 2</code>.
champion = 🏆 <b>Last week's champion</b>: { $names } · won { $wins } of { $matches }
champions = 🏆 <b>Last week ended in a tie</b>: { $names } · each won { $wins } of { $matches }
champion-pair = 🤝 Best pair: { $names } · won { $wins } of { $matches }
top-line = { $place }. { $name } · { $rating } · won { $wins } of { $matches }
top-none = Nobody is ranked yet. A match is rated if it begins with a person in every seat, and hints off.
top-counts = <i>Rated matches only: no computers, no hints</i>
top-old = 📚 <b>League { $number }</b> · ended { $date }
rivals-title = 🤝 <b>Your record against each person</b>
rivals-counts = <i>All your matches, anywhere, rated or not</i>
rivals-line = { $name }: you won { $wins } of { $matches }
rivals-none = You have not finished a match against a friend yet. Send /newgame and tap Invite.
match-unreadable = ⚠️ Match { $number } cannot be read, so it is left out.
history-title = 📜 <b>Recent matches</b>
history-in-play = Match in play
history-pick = Choose a hand to step through.
history-deal = <b>Hand { $number }</b> · Hokm { $trump } · the deal
history-trick = <b>Hand { $number }</b> · Hokm { $trump } · trick { $trick } of { $tricks }
picture-hand = Hand { $number } · to { $points }
picture-trump = Hokm
picture-tricks = Tricks
picture-marks = Marks
picture-last = Last trick
picture-sheet = Hokm · to { $points }

## Rules and help

rules-title = 📖 <b>How to play Hokm</b>
rules-players-2 = Each gets five cards. The hakem names trump and discards three; the other discards two. Then take turns at the stock: keep the top card and lose the next, or pass it and keep the next, until both hold 13.
rules-players-3 = Everyone plays alone, with 17 cards; the 2 of clubs is out.
rules-three-tie = If the tricks end 6, 6 and 5, the player with 5 scores the mark.
rules-players-4 = Two teams of two, with 13 cards each. Partners sit opposite.
rules-players-6 = Three against three, 13 cards each, from two packs without 2s, 3s, 4s and two of the 5s. Of two equal cards, the first played wins.
rules-trick =
    In turn, each player lays down one card. Together they make a <b>trick</b>.
    You must <b>follow suit</b>: play the same suit as the trick's first card, if you have it. If not, play anything.
    The highest card of that suit takes the trick, and its player begins the next. Ace is highest, then king, queen, jack and 10 down to 2.
rules-trump =
    One suit is <b>trump</b>, or hokm. Any trump beats every card of the other suits.
    The <b>hakem</b> chooses it after seeing five cards, and plays first. The first ace drawn makes the first hakem, who stays until their side loses a hand.
rules-marks =
    The first side to take 7 tricks wins the <b>hand</b>, and scores a <b>mark</b>. Then the cards are dealt again. The first side to { $points } wins the match.
    Taking the first seven is a kot: 2 marks, or 3 against the hakem.
rules-fair = The whole pack is shuffled for every hand, by the server's source of secure random numbers. A computer player sees only its own cards and those that have been played.
tips =
    💡 <b>Tips for beginners</b>
    • Call your longest suit, above all with its ace and king.
    • When your side is strong in trumps, lead them early.
    • Take your aces before anyone can trump them.
    • Run a short suit out, then trump it.
    • Lead back your partner's suit, and leave your partner's tricks alone.
    • Against the hakem, lead where the hakem is weak.
    • Keep count: at six tricks, the next one can decide.
welcome-group = 🃏 <b>Tap New game</b> to open a Hokm table. Computers fill any free seats. /help has the rest.
home =
    🃏 <b>Hokm</b>
    Who do you want to play with?
home-table-open = You have a table open already. /leave gives it up.
help-group =
    🃏 <b>Hokm</b>
    Send /newgame, and everyone taps Join. On your turn, tap a card in your hand, which only you can see.
help-private =
    🃏 <b>Hokm</b>
    Send /start and choose whom to play with. On your turn, tap a card. To invite any chat, type my username there.
help-match = During a match
help-alone = By yourself
help-seats = Getting a seat
help-records = Records
help-settings = Settings
help-line = { $command } · { $does }
help-admin = I need no rights. But as an admin I can tell when talk has covered your cards, and bring them down by myself.
privacy =
    🔒 <b>What I store</b>
    For people who play, referee or are named as a partner: Telegram id, name, language and own settings.
    For chats: id, title and settings.
    For matches: who sat where, every deal and move, the results, and any reviews, with each person's accuracy.
    For the daily deals: your results, your streak, a wish to be reminded, and the groups whose list you have joined. Those groups see your day's score.
    For cups: who entered and with whom, every result and place, and what a referee did. The cup's group sees these.
    For Play now: your first name or nickname, which is all that strangers see, your ladder rating, whom you avoid, and for a day each table that you sat at or left.
    For the operator, for 90 days: your feedback and reports, reports of you, and the days on which you played. They see the names and ids in a report, and can look at finished matches of Play now.
    For an invitation in another chat: which message it is, until a day after its table ends. That chat sees who sits down, and the result.
    For those who wait: a place in a queue, for up to 3 hours, and a wish to be told of the next table, until it is met.
    A command or tap is kept only until I have dealt with it. I keep none of your talk, and one group never sees another's records. In private you see your own from everywhere.
    /forgetme removes your names, id, streak, place on the ladder, feedback, reports and list of whom you avoid, withdraws you from cups, and ends any waiting and reminders. A code made from your id stays for a bar, a block, a report of you, a day's matches with strangers or someone who avoids you, and until midnight for the daily deals that you have had. The operator's backups may hold them longer.

## The Mini App

app-lobby-title = { $players } players · to { $points }
app-vote-hand = 🏳 Give up the hand? Agreed: { $have } of { $need }
app-vote-match = 🏳 Give up the match? Agreed: { $have } of { $need }
app-held = ⏳ { $name }
app-held-partner = ⏳ Held
app-queued = You are number { $place } in line.
app-history-won = 🏆 Won { $score }
app-history-lost = Lost { $score }
app-history-left = Walked out, { $score }
app-history-void = ⚖️ Void, { $score }
app-history-how = Open a match, then its score sheet, to review any hand.
app-no-matches = You have not finished a match yet.
app-no-leagues = Each group where you finish a match has a league, which then shows here.
app-other-numbers = With two, three or six
app-against = {" v "}
app-won-of = won { $wins } of { $matches }
app-you-won-of = you won { $wins } of { $matches }
app-yes = Yes: { $deed }
app-ask-match = Give up the whole match? It counts as a loss.
app-ask-hand = Give up this hand? { $price }
app-ask-leave = Leave the match? If others play on, a computer takes your seat.
app-ask-end = End it, with no result? Among other people this is a vote, unless you are an admin.
app-ask-replace = Put { $name } out? It is a vote, unless you are an admin.
app-vote-for-end = Vote to end it, with no result?
app-vote-for-replace = Vote to put { $name } out?
app-feat-kot = Kot!
app-feat-hakem-kot = Hakem-kot!
app-feat-bam = Bam!
app-taken-back = This hand now counts for no record.
app-take-a-seat = Tap a free seat to play.
app-sealed = A daily deal is seen only by its player.
app-tap-twice = Tap a card, then again to play it
app-away = 💤 You were away, so the computer has your seat.
app-rematch = Waiting for a rematch: { $names }
app-paused = ⏸ The match is paused.
app-side-0 = Blue
app-side-1 = Red
app-join-side = Join { $side }
app-change-side = Move to { $side }
app-your-call = You are hakem. Name trump.
app-your-lead = Your turn: lead any card
app-your-follow = Your turn: follow { $suit }
app-your-free = Your turn: play any card
app-your-discard = Your turn: discard { $count } more
app-your-draw = Keep it and the next is thrown, or take the next unseen?
app-hand-over = Hand { $number } is over.
app-scored = { $count ->
    [one] 1 mark
   *[other] { $count } marks
} to { $names }
app-you-won = 🏆 You won the match!
app-match-won = 🏆 The match goes to { $names }
app-match-lost = The match goes to { $names }
app-open-elsewhere = You have this open in too many places. Open the table again to play here.
app-too-old = The table could not start here. It needs iOS 14 or Chrome 80. You can play the same match with the buttons in the chat.
reaction-well-played = 👏 Well played
reaction-thanks = 🙏 Thanks
reaction-lucky = 🍀 What luck
reaction-oops = 🙈 My fault
reaction-next-time = 💪 Next time

## The command menu

command-newgame = Open a table
command-table = Show the table again
command-score = Show the marks
command-rules = How to play
command-next = Queue for a seat
command-partner = Hold a seat for your partner
command-tellme = Tell me when the next table opens
command-pause = Pause the match
command-resume = Carry on
command-leave = Give up your seat, or your place in line
command-replace = Put a player out of the match
command-concede = Give up the hand or the match
command-endgame = End the match
command-stats = Your record
command-top = The ranking: tonight, this week, all time
command-history = Step through past hands
command-daily = Today's four deals, the same for everyone
command-learn = Learn the game in five minutes
command-tips = Advice for beginners
command-settings = Settings
command-timezone = The league's time zone
command-language = Change the language
command-confirm = Confirm each card before it is played
command-privacy = What is stored
command-forgetme = Remove your name and id
command-help = Help, and every command
command-start = Home: every way to play
bot-description = Play Hokm with friends in any group, or here with computers. Only you see your cards. For two, three, four or six players. Tap Start.
bot-in-short = Hokm with friends in a group, or with computers.

## The Mini App's page: plain text, with no selectors

page-boot-title = Hokm
page-boot-connecting = Opening…
page-boot-reconnecting = Connection lost. Reconnecting…
page-comma = {", "}
page-trump = Hokm · to { $count }
page-trump-in = Hokm · { $title }
page-uncalled = Not yet
page-you = you
page-partner = partner
page-hakem = hakem
page-away = away
page-to-play = to move
page-watching = You are watching.
page-your-cards = Your cards
page-how = Tap a card to lift it, and again to play it, or flick it up. Do so before your turn, and it waits for your turn. On a keyboard, use the arrows and Enter.
page-card = { $rank } of { $suit }
page-suit-S = spades
page-suit-H = hearts
page-suit-C = clubs
page-suit-D = diamonds
page-call-sars = Sars
page-call-nars = Nars
page-call-tak-nars = Tak-nars
page-rank-A = Ace
page-rank-K = King
page-rank-Q = Queen
page-rank-J = Jack
page-rank-T = Ten
page-rank-9 = Nine
page-rank-8 = Eight
page-rank-7 = Seven
page-rank-6 = Six
page-rank-5 = Five
page-rank-4 = Four
page-rank-3 = Three
page-rank-2 = Two
page-played = { $name }: { $card }
page-said = { $name }: { $text }
page-took = { $name } took the trick.
page-took-it = took it
page-cut = trumped
page-seconds = Seconds left: { $count }
page-tricks = tricks: { $count }
page-tricks-of = Tricks for { $side }: { $count }
page-last-trick = Last trick
page-score = Score sheet
page-hand = Hand { $number }
page-gain = +{ $count }
page-total = Marks, to { $points }
page-rules = Options
page-menu = Menu
page-close = Close
page-pin = Add to the home screen
page-not-chosen = { $card } cannot be played now.
page-chosen = { $card } is played on your turn, unless it breaks the rules. Tap it to put it back.
page-cancel = Cancel
page-settings = Settings
page-back = Back
page-home = Home
page-review = Review
page-review-of = { $hand } · Hokm { $trump }
page-reviewing = Going over the hand…
page-review-fair = Only people's choices are judged, each on what its player could know then.
page-turn-waits = Your turn: back to the table
page-see-trick = See the trick
page-deal = The deal
page-trick-of = Trick { $trick } of { $count }
page-earlier = Earlier
page-later = Later
page-card-played = { $card }, played
page-card-better = { $card }, the better card

## Cups

cup-title = 🏆 { $name }
cup-unnamed = Hokm cup
cup-knockout = Knockout
cup-same = Same cards
cup-players-4 = Pairs
cup-players-2 = Singles
cup-marks = to { $count }, final to { $final }
cup-hands = { $count } deals a round
cup-takes = ⏱ About { $time } with { $count } people
cup-starts = 🕒 It begins at { $time } ({ $zone }) on { $date }.
cup-about-same = Every table gets the same deals, and you score by doing better than the others who held your cards. That takes at least two tables.
cup-entered = 👥 { $count }: { $names }
cup-how-to-enter = <b>Tap Enter to play</b>, and the draw finds you a partner.
cup-how-to-enter-alone = <b>Tap Enter to play.</b>
cup-round = { $left ->
    [1] Final
    [2] Semi-finals
    [4] Quarter-finals
   *[other] Round { $number }
}
cup-round-of = Round { $number } of { $of }
cup-heading = <b>{ $name }</b>
cup-tables-left = Tables still to finish: { $count }
cup-against = vs
cup-bye = (bye)
cup-out = out
cup-part = Part { $number } of { $of }
cup-no-champion = Nobody was left to win it.
cup-was-called-off = The cup was called off.
cup-lapsed = The cup was closed: too few had entered by its time, or nobody began it.
cup-now-in = You are in. I will call you in our private chat.
cup-already-in = You are in already. To withdraw, open our private chat.
cup-you-are-in = ✅ <b>You are in.</b> I will call you here for each match.
cup-partner-by-draw = The draw will find you a partner, unless you choose one.
cup-your-partner = 🤝 Your partner: { $name }
cup-asks-you = 🤝 { $name } asks to be your partner.
cup-you-asked = You have asked { $name }. Without a yes, the draw decides.
cup-who = Whom shall I ask? Your partner is listed here once they have entered too.
cup-reserve-called = You are a reserve. <b>Tap Ready</b>, and you stand in for someone who is missing.
cup-reserve = You are a reserve. If you are needed, your cards come here.
cup-admin-begins = An admin begins the cup.
cup-called = 🔔 Called? Tap Ready in private.
cup-absent = out
cup-stands-in = { $name } stands in for { $other }.
cup-you-have-a-bye = You have a bye, and go through. I will call you for the next match.
cup-unplayed = Each deal that was forfeited or awarded counts 1. <b>{ $points }</b>
cup-too-late = The draw has been made, but you can still be a reserve.
cup-you-are-called = 🔔 <b>Tap Ready</b> within { $count } minutes of this message. If nobody of your side does, you are out.
cup-you-are-ready = ✅ You are ready. The cards come once the others are, or within { $count } minutes.
cup-you-are-late = It began without you. The computer plays your cards until you come.
cup-you-play = The cards are dealt.
cup-you-go-through = 🎉 You go through. I will call you for the next match.
cup-you-lost = You are out of the cup. Thank you for playing.
cup-you-forfeited = Nobody of your side was there, so you are out of the cup.
cup-you-sit-out = You sit this round out, and score your own average for it.
cup-you-wait = Your table is done. Once all are, I will show how the others did with your cards.
cup-your-place = Your place: { $place } of { $of }
cup-you-took = <b>Deal { $number }: { $points }</b> · You took { $tricks }, against { $against }. With your cards the others took { $others }, against { $theirs }.
cup-you-took-alone = <b>Deal { $number }: { $points }</b> · You took { $tricks }, against { $against }. No other table played it.
cup-which-deal = Choose a deal to see every table's play of it.
cup-hakems-sides = The hakem's side at each table. Tap one to see its cards and its play.
cup-table-took = { $names }: Hokm { $trump }, took { $tricks } against { $against }
cup-deal-unplayed = No table played this deal out.
cup-which-table = Which table?
cup-no-tables = No match is being played just now.
cup-options = ⚙ Options for this cup
cup-naming = To name it, send { $command } and the name in the group.
cup-when = It can begin by itself at one of these times ({ $zone }). For another, send { $command } in the group.
option-long_final = Longer final
cup-referee = Choose a match. What you do is announced with your name.
cup-not-ready = Not ready: { $names }
cup-which-reserve = Which reserve takes the place of { $name }?
cup-done = ✓ Done.
cup-sure-withdraw = Withdraw from the cup? After the draw there is no way back, and a side with nobody left loses its match.
cup-sure-off = Call the whole cup off? This cannot be undone.
cup-sure-award = Give this match to { $one }? Any play in it stops.
cup-sure-replay = Call both sides again? Any play stops, and the match starts afresh. With the same cards, they play only the deals that are left.
cup-sure-swap = Put { $other } in place of { $one } for the rest of the cup?
cup-ruled-off = ⚖️ { $referee } called the cup off.
cup-ruled-time = ⚖️ { $referee } gave more time to the match of { $one } and { $other }.
cup-ruled-award = ⚖️ { $referee } gave { $one } the match against { $other }.
cup-ruled-replay = ⚖️ { $referee } ordered a replay of { $one } against { $other }.
cup-ruled-swap = ⚖️ { $referee } put { $other } in place of { $one }.
deal-over = <b>Deal { $number } of { $of } is over</b>
deal-next-is-coming = The next is coming.
deal-was-the-last = That was the round's last deal.
deal-stopped = This deal was broken off.
hurried = ⏱ This table is behind, so a turn has { $count } seconds.
stats-cups = 🏆 Cups won: { $count }
command-cup = A tournament for the group
button-to-event = 🏆 To the cup
button-cup-enter = Enter
button-cup-partner = 🤝 With a partner
button-cup-begin = Begin
button-cup-ready = Ready
button-cup-reserve = Enter as a reserve
button-cup-choose = 🤝 Choose a partner
button-cup-accept = Yes: { $name }
button-cup-part = Split up
button-cup-look-again = ↻ Look again
button-cup-withdraw = Withdraw
button-cup-table = My table
button-cup-watch = Watch
button-cup-bracket = Bracket
button-cup-standings = Standings
button-cup-deals = Compare deals
button-cup-deal = Deal { $number }
button-cup-points = to { $count }
button-cup-hands = { $count } deals
button-cup-when = 🕒 When
button-cup-by-hand = When an admin says
button-cup-off = Call the cup off
button-cup-time = ⏱ { $count } more minutes
button-cup-award = Award to { $name }
button-cup-replay = Replay
button-cup-sure-withdraw = Yes, withdraw
button-cup-sure-off = Yes, call it off
button-cup-sure-award = Yes, award it
button-cup-sure-replay = Yes, replay it
button-cup-sure-swap = Yes, swap them
refused-cups-in-groups = You are in no cup just now. An admin opens one in a group, with /cup.
refused-no-such-cup = I know no such cup.
refused-one-cup = This group has a cup on, and can have only one at a time.
refused-cup-admins = Only the group's admins open, begin and referee a cup.
refused-cup-members = This cup is for its group's members. If you are one, use its board in the group.
refused-cup-entering = The cup has not begun yet.
refused-cup-playing = The cup has begun, so it is too late for that.
refused-cup-finished = That cup is over.
refused-cup-called-off = That cup was called off.
refused-cup-full = The cup has { $most } people, which is the limit.
refused-cup-left = You are no longer in this cup.
refused-cup-not-entered = You have not entered this cup.
refused-cup-not-free = One of you has a partner by now, or has withdrawn.
refused-cup-asked-enough = You can ask { $most } people, once each. They can still ask you.
refused-cup-not-called = No match is waiting for you to be ready just now.
refused-cup-too-few = It takes at least { $count } people to begin.
refused-cup-time-passed = That time has passed. Choose a later one.
refused-cup-no-such-time = That is no time of day. Write it as 21:30.
refused-cup-name-too-long = A cup's name can have up to { $most } letters.
refused-cup-moved-on = The cup has moved on, so that no longer holds.
refused-cup-round-on = That is shown once every table has played the round.
refused-not-in-a-cup = A cup's table has no pauses or votes. To withdraw or to referee, send /cup.
refused-not-in-this-match = The cup has not seated you at this table.
refused-every-trick-counts = Every trick counts here, so the deal is played to its end.

## Playing with strangers

button-play-now = 🌍 Play now
button-as-a-pair = 🤝 As a pair
button-ask-a-partner = 💌 Ask a friend
button-play-at-once = ▶ Play this hand
button-players = 🚩 Avoid or report
button-avoid = 🚫 Avoid { $name }
button-meet = ↩ Allow { $name }
button-report = 🚩 Report { $name }
button-ladder = 🏅 Ladder
button-nickname = 🏷 Choose a nickname
button-avoid-nobody = ↩ Stop avoiding them all
command-nickname = What strangers call you
pool-joined = Finding you a table…
pool-looking = 🔎 Looking for players. Within { $count } seconds computers take any free seats. Then sides are drawn, and pairs stay together.
hand-joining = 🪑 You play from the next deal.
news-joining = 🪑 { $name } joins at the next deal. Until then a computer plays that seat.
gives-way = 🐢 I am busy and groups' tables go first, so your cards may come slowly. Your clock waits for them.
pair-how = Send a friend your link, and stay near. When they open it, you two play as partners against whoever comes. The link is good for 10 minutes.
pair-text = Be my partner at Hokm, against anyone.
ladder-counts = It rates the matches of Play now that begin with four people.
ladder-empty = Nobody is on it yet.
known-as = Strangers see you as { $name }.
known-by-name = Strangers see only your first name.
no-alias = Unnamed
avoiding = { $count ->
    [one] You avoid 1 player.
   *[other] You avoid { $count } players.
}
players-how = You will not be seated with anyone whom you avoid. A report goes to the bot's operator, with this match. The player is told of neither.
player-avoided = 🚫 You avoid { $name }.
player-reported = 🚩 You reported { $name }.
nickname-ask = 🏷 Send the name that strangers should see, in up to { $most } characters. To go back to your first name, send -
refused-no-pool = Play now is turned off on this bot.
refused-not-among-strangers = Among strangers there are no pauses or votes. You can leave, and after the match avoid or report a player.
refused-walked-out = You have left several matches before their end. You can play with strangers again in { $minutes } min.
refused-partner-walked-out = Your friend has left several matches before their end, and can play with strangers again in { $minutes } min.
refused-partner-playing = Your friend is at another table just now. Ask them for a new link afterwards.
refused-pair-link-gone = That link has been used, or is over 10 minutes old. Ask your friend for a new one.
refused-own-pair-link = That link is for your friend. You both get a table when they open it.
refused-too-many-avoided = You avoid { $most } players, which is the limit. You can clear the list under Your record, on the ladder.
refused-nobody-met = You can avoid or report those whom you have played with, for a day after you leave their table.
refused-nickname-later = You can change your name once you have left this table.
refused-bad-nickname = A nickname needs a visible letter, and cannot hold a username, an address or a long number. Try another.
refused-too-long = That has { $length } characters, and the limit is { $most }. Please send a shorter one.
refused-groups-first = I can send few more messages just now, and groups' tables come first. Please try again in a minute.
refused-groups-first-app = I can send few more messages just now, and groups' tables come first. Play now still works in the Mini App, beside the message box.

## Invitations in any chat

inline-offer = 🃏 Invite this chat to Hokm
inline-title = 🃏 <b>Who is in for Hokm?</b>
inline-how = <b>Tap Join to sit down.</b> Your cards come in your own chat with the bot.

## Feedback, and the operator's desk

button-feedback = 📝 Feedback
command-feedback = Write to the bot's operator
feedback-ask = 📝 What would you like to tell the bot's operator? Send it as one message, of up to { $most } characters. They see your name and id with it.
feedback-sent = Thank you. It is with the operator.
notice-ask = 📣 Send the notice, in up to { $most } characters. It shows on home and in lobbies.
chart-people = People (dark: came back)
chart-groups = Groups
chart-matches = Matches
desk-title = 🛠 <b>Your desk</b>
desk-today =
    People today: { $people }, of whom { $came_back } came back
    Groups: { $groups } · Matches: { $matches }
desk-health =
    In play: { $matches } · Lobbies: { $lobbies }
    Telegram's budget in use: { $budget }%
    Failures since the start: { $failed_calls } of Telegram, { $failed_queries } of the database
desk-draining = ⏸ No new tables open until you allow them, even after a restart.
desk-no-letters = No reports or feedback are waiting.
desk-from = 📬 From { $name }
desk-report = 🚩 Reports { $name }, who played as { $alias }. Reports of them in all: { $count }
desk-groups = The newest groups. Tap one to block it.
desk-no-groups = No group has added me yet, blocked ones apart.
desk-sure = Block { $group }? Its tables and any cup close at once, and it can open no more.
desk-blocked = Those who are blocked. Tap one to let them back in.
desk-nobody-blocked = Nobody is blocked.
desk-which-id = Send the Telegram id of a person, or of a group with its minus sign.
button-desk-letters = 📬 Reports and feedback: { $count }
button-desk-groups = 👥 Groups
button-desk-blocked = ⛔ Blocked
button-desk-notice = 📣 Set a notice
button-desk-no-notice = Remove it
button-desk-drain = ⏸ Open no more tables
button-desk-open = ▶ Allow new tables
button-desk-match = 📜 The match
button-desk-block-reported = ⛔ Block reported
button-desk-block-sender = ⛔ Block the sender
button-desk-block-group = ⛔ Yes, block this group
button-desk-later = Later ▸
button-desk-by-id = ⛔ Block by id
refused-private-only = That is for my private chat.
refused-enough-letters = You have sent { $most } of these in the last day, which is the limit. Please try again tomorrow.
refused-blocked = The operator of this bot has blocked you.
refused-group-blocked = The operator of this bot has blocked this group.
refused-draining = I am about to be upgraded, so I open no new tables just now. Matches in play go on. Please try again soon.
refused-not-an-id = That is not a Telegram id, which is a number such as 1234567, or -1001234567 for a group.
refused-unknown-id = No person or group with that id has used this bot.
refused-not-blocked = They are not blocked.
refused-an-owner = An owner cannot be blocked.
