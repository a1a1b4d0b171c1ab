// Generated from ../protocol.py, which explains each field, by `python -m bot.miniapp.wire`.
// Only the type checker reads this file.

/**
 * @typedef {object} Vocabulary
 * @property {"words"} type
 * @property {string} language
 * @property {boolean} rtl
 * @property {string} digits
 * @property {Record<string, string>} words
 * @property {number} now
 * @property {number} beat
 */

/**
 * @typedef {object} Settings
 * @property {"settings"} type
 * @property {Taste} taste
 * @property {Option[]} options
 */

/**
 * @typedef {object} Taste
 * @property {boolean} sound
 * @property {"brisk" | "calm" | "normal"} speed
 * @property {boolean} one_tap
 * @property {boolean} four_colours
 * @property {boolean} large_cards
 */

/**
 * @typedef {object} Option
 * @property {string | null} name
 * @property {string} about
 * @property {Button[]} buttons
 */

/**
 * @typedef {object} Button
 * @property {string} label
 * @property {string} do
 * @property {boolean} primary
 * @property {boolean} small
 * @property {boolean} chosen
 * @property {string | null} caution
 * @property {string | null} yes
 */

/**
 * @typedef {object} Pong
 * @property {"pong"} type
 * @property {number} now
 */

/**
 * @typedef {object} Done
 * @property {"done"} type
 * @property {number} id
 * @property {string | null} text
 * @property {string | null} move
 * @property {string | null} link
 * @property {string | null} go
 * @property {string | null} share
 */

/**
 * @typedef {object} Refusal
 * @property {"refused"} type
 * @property {number} id
 * @property {string} text
 */

/**
 * @typedef {object} Farewell
 * @property {"bye"} type
 * @property {string} text
 */

/**
 * @typedef {object} Notice
 * @property {"notice"} type
 * @property {string} text
 */

/**
 * @typedef {object} Page
 * @property {"page"} type
 * @property {string} title
 * @property {Section[]} sections
 * @property {string | null} back
 * @property {Round[]} bracket
 * @property {boolean} live
 */

/**
 * @typedef {object} Section
 * @property {string} heading
 * @property {string[]} lines
 * @property {Link[]} links
 * @property {boolean} side_by_side
 */

/**
 * @typedef {object} Link
 * @property {string} label
 * @property {string} detail
 * @property {string | null} go
 * @property {string | null} do
 * @property {boolean} primary
 * @property {boolean} writes
 */

/**
 * @typedef {object} Round
 * @property {string} heading
 * @property {Meeting[]} meetings
 */

/**
 * @typedef {object} Meeting
 * @property {Rival[]} rivals
 * @property {boolean} own
 * @property {string | null} go
 */

/**
 * @typedef {object} Rival
 * @property {string[]} names
 * @property {string} note
 * @property {boolean} won
 */

/**
 * @typedef {object} Reaction
 * @property {"reaction"} type
 * @property {number} seat
 * @property {string} text
 */

/**
 * @typedef {object} Picture
 * @property {"table"} type
 * @property {string} code
 * @property {string} at
 * @property {"lobby" | "playing" | "paused" | "finished" | "closed"} status
 * @property {string} title
 * @property {number | null} you
 * @property {Place[]} seats
 * @property {Side[]} sides
 * @property {Game | null} game
 * @property {string} prompt
 * @property {string[]} notes
 * @property {string} house_rules
 * @property {string[]} result
 * @property {Held[]} hand
 * @property {string | null} offered
 * @property {Choice[]} choices
 * @property {RevokeWarning | null} warning
 * @property {Button[]} buttons
 * @property {Button[]} menu
 * @property {Option[]} options
 * @property {Button[]} reactions
 * @property {boolean} undrawn
 */

/**
 * @typedef {object} Place
 * @property {string} name
 * @property {number} side
 * @property {"computer" | "free" | "person"} kind
 * @property {boolean} away
 * @property {number} cards
 */

/**
 * @typedef {object} Side
 * @property {string} label
 * @property {string} short
 * @property {number} marks
 * @property {number} tricks
 */

/**
 * @typedef {object} Game
 * @property {"call" | "thrown-in" | "discard" | "draw" | "play" | "over"} phase
 * @property {number} deal
 * @property {number} points
 * @property {number} hakem
 * @property {number | null} turn
 * @property {string | null} trump
 * @property {string | null} trump_name
 * @property {Trick} trick
 * @property {Trick | null} last_trick
 * @property {Countdown | null} clock
 * @property {AceDraw | null} ace
 * @property {string | null} feat
 */

/**
 * @typedef {object} Trick
 * @property {Played[]} plays
 * @property {number | null} best
 */

/**
 * @typedef {object} Played
 * @property {number} seat
 * @property {string} card
 * @property {string} name
 * @property {boolean} cut
 */

/**
 * @typedef {object} Countdown
 * @property {number} seconds
 * @property {number | null} ends_at
 * @property {number | null} left
 */

/**
 * @typedef {object} AceDraw
 * @property {number} seat
 * @property {number} turned
 * @property {string} text
 * @property {string[][]} faces
 */

/**
 * @typedef {object} Held
 * @property {string} card
 * @property {boolean} playable
 */

/**
 * @typedef {object} Choice
 * @property {string} move
 * @property {string} label
 */

/**
 * @typedef {object} RevokeWarning
 * @property {string} card
 * @property {string} text
 * @property {string} yes
 * @property {Button} no
 */

/**
 * @typedef {object} Sheet
 * @property {"sheet"} type
 * @property {number} points
 * @property {string[]} names
 * @property {SheetRow[]} hands
 * @property {string[]} luck
 */

/**
 * @typedef {object} SheetRow
 * @property {number[]} points
 * @property {number[]} tricks
 * @property {string | null} trump
 * @property {string} about
 */

/**
 * @typedef {object} Review
 * @property {"review"} type
 * @property {number} number
 * @property {number} hakem
 * @property {string | null} trump
 * @property {string | null} trump_name
 * @property {string[]} names
 * @property {string[][]} deal
 * @property {Trick[]} tricks
 * @property {Remark[] | null} remarks
 */

/**
 * @typedef {object} Remark
 * @property {string[]} lines
 * @property {number | null} trick
 * @property {number | null} seat
 * @property {string | null} better
 */

/**
 * @typedef {Vocabulary | Settings | Pong | Done | Refusal | Farewell | Notice | Page | Reaction | Picture | Sheet | Review} ToPage
 */

/**
 * @typedef {object} Hello
 * @property {"hello"} type
 * @property {string} launch
 * @property {string | null} [route]
 * @property {string | null} [table]
 * @property {boolean} [visible]
 */

/**
 * @typedef {object} Go
 * @property {"go"} type
 * @property {string} route
 */

/**
 * @typedef {object} MakeMove
 * @property {"move"} type
 * @property {number} id
 * @property {string} move
 * @property {string} at
 * @property {boolean} [confirmed]
 */

/**
 * @typedef {object} Act
 * @property {"act"} type
 * @property {number} id
 * @property {string} do
 */

/**
 * @typedef {object} Visibility
 * @property {"visible"} type
 * @property {boolean} visible
 */

/**
 * @typedef {object} Ping
 * @property {"ping"} type
 */

/**
 * @typedef {Hello | Go | MakeMove | Act | Visibility | Ping} FromPage
 */

export {};
