# Model-written; not yet reviewed by a Persian speaker.

## The language itself

language-name = فارسی
language-direction = rtl
language-digits = ۰۱۲۳۴۵۶۷۸۹
list-separator = {"، "}
# A dot would look like the Persian zero, and a bar like the one.
separator = {"، "}
# A word, because a dash between numbers can be read from either end.
versus = {" به "}

## Terms

computer-name = ربات { $number }
unnamed = بازیکن { $number }
forgotten = بازیکن سابق
free-seat = (خالی)
unnamed-group = گروه شما
suit-S = پیک
suit-H = دل
suit-C = گشنیز
suit-D = خشت
call-sars = سرس
call-nars = نرس
call-tak-nars = تک‌نرس
order-sars = بدون حکم. آس از همه بالاتر است.
order-nars = بدون حکم. ۲ بالاترین و آس پایین‌ترین است.
order-tak-nars = بدون حکم. اول آس، بعد ۲ و ۳ تا شاه.
level-easy = آسان
level-normal = معمولی
level-expert = حرفه‌ای
seconds = { $count } ثانیه
minutes = { $count } دقیقه
on = روشن
off = خاموش

## Buttons

button-join = می‌نشینم
button-join-side = می‌نشینم { $side }
button-add-computer = افزودن ربات
button-leave = بلند می‌شوم
button-rules = ⚙ قوانین
button-start = شروع
button-back = ↩ بازگشت
button-my-cards = ورق‌های من
button-in-private = در خصوصی ↗
button-take-seat = جای 🤖 می‌نشینم
button-resume = ▶ ادامه
button-come-back = برگشتم
button-hint = 💡 راهنمایی
button-redeal = ده‌لو کم
button-keep = برمی‌دارم
button-pass = بعدی را می‌خواهم
button-revoke = می‌اندازم و می‌بازم
button-cancel = انصراف
button-rematch = یک بازی دیگر
button-agree = موافقم
button-add-to-group = افزودن به گروه
button-forget = بله، پاک کن
button-previous = قبلی
button-next = بعدی
button-match = بازی { $number }

## Lobby

lobby-title = 🃏 <b>حکم</b>، { $players } نفره، تا { $points }
lobby-help = با «شروع»، ربات‌ها در جاهای خالی می‌نشینند.
lobby-unreached = 📭 { $names }: برای گرفتن ورق، ربات را باز کنید.
lobby-expired = کسی بازی را شروع نکرد و میز بسته شد. میز تازه: /newgame
lobby-ended = این میز بسته شد. میز تازه: /newgame
newgame-usage = /newgame را تنها بفرستید، یا بعدش تعداد نفرات (۲، ۳، ۴ یا ۶) و امتیاز (۱، ۳، ۵ یا ۷) را بنویسید؛ مثل «۳»، «تا ۵» یا «۶ تا ۳».

## Options: a button's label, then the line that explains it

option-players = 👥 { $value }
about-players = 👥 تعداد بازیکن‌ها.
option-points = تا { $value }
about-points = 🏁 امتیاز لازم برای بردن بازی.
option-partners = یارکشی با آس
about-partners = آس بعدی یار حاکم را معلوم می‌کند.
option-all_tricks = همهٔ دست‌ها
about-all_tricks = تا آخر بازی می‌شود و هر دست بیش از ۷ یک امتیاز دارد.
option-revoke = جریمهٔ خال ندادن
about-revoke = خال ندادن پذیرفته می‌شود، ولی دور را می‌بازید.
option-no_trump = سرس و نرس
about-no_trump = حاکم می‌تواند سرس، نرس یا تک‌نرس بخواند.
option-bam = بام
about-bam = بعد از کُت، گرفتن همهٔ دست‌ها یعنی بردن کل بازی.
option-redeal = ده‌لو کم
about-redeal = حاکمی که بالاتر از ۱۰ ندارد می‌تواند پخش دوباره بخواهد.
about-level = 🤖 سطح بازی ربات‌ها.
option-hints = راهنمایی
about-hints = بازیکن می‌تواند بپرسد چه بیندازد.
option-quick = بازی سریع
about-quick = تنها ورق مجازتان خودکار بازی می‌شود؛ سرعتش ممکن است دستتان را لو بدهد.
about-turn_seconds = ⏱ مهلت هر نوبت.
option-pictures = میز تصویری
about-pictures = میز به شکل عکس نشان داده می‌شود.
option-admins_only = فقط مدیرها
about-admins_only = فقط مدیرها میز باز می‌کنند.
option-only_topic = فقط یک تاپیک
about-only_topic = میز فقط در تاپیکی باز می‌شود که این گزینه در آن روشن شده.
option-line = <b>{ $name }</b>: { $about }
option-state = { $name }: { $state }
option-chosen = ثبت شد: { $choice }
clock-is = ⏱ مهلت نوبت: { $time }
level-is = 🤖 ربات‌ها: { $level }
settings-title = ⚙ <b>تنظیمات میزهای تازه</b>

## Table

table-title = <b>دور { $number }</b>، حکم { $trump }، تا { $points }
table-title-calling = <b>دور { $number }</b>، تا { $points }
marks = { $count } امتیاز
tricks = { $count } دست
seat-winning = ▶ سر است
doing-call = حکم می‌کند
doing-discard = ورق دور می‌اندازد
doing-draw = ورق می‌کشد
doing-play = نوبت اوست
seat-away = 💤 غایب
first-ace = ورق شمارهٔ { $turned } آس بود و { $name } حاکم شد.
aces-partners = یارها با آس معلوم شدند.
redealing = حاکم ده‌لو کم است. دوباره پخش می‌شود…
draws-left = نوبت‌های ماندهٔ کشیدن: { $count }
last-trick = دست قبل: { $name }
last-cards = ورق‌های آخر: { $cards }
table-unreached = 📭 { $names }: «ورق‌های من» را بزنید.
paused-asked = ⏸ بازی متوقف است.
paused-deserted = ⏸ کسی بازی نمی‌کند. میز بعد از یک روز بسته می‌شود.
paused-unreachable = ⏸ نمی‌توانم سر میز پیام بدهم. وقتی درست شد «ادامه» را بزنید.
result-won = { $side } { $names }: { $tricks } ({ $points } امتیاز)
result-kot = 💥 کُت!
result-hakem-kot = 💥 حاکم‌کُت!
result-bam = 🌋 بام! همهٔ دست‌ها و کل بازی.
result-revoke = 🚫 { $name } خال نداد.
result-tie-cancels = دو نفر مساوی شدند و امتیاز به سومی رسید.
result-score = امتیازها: { $score }
result-new-hakem = 👑 حاکم تازه: { $name }
hand-stopped = دور { $number } ناتمام ماند.
match-won = 🏆 <b>برندهٔ بازی: { $names }</b>
match-ended = بازی نیمه‌کاره تمام شد.
match-expired = بازی بعد از یک روز توقف بسته شد.
match-gone = بازی بسته شد، چون دیگر در آن گروه نیستم.
match-walked = به خاطر ترک میز، برای { $names } باخت حساب می‌شود.
nudge = ⏰ { $name }، نوبت شماست.

## Hand

hand-of = 🃏 { $group }
hand-coming = سر میز نشستید. ورق‌هایتان همین‌جا می‌آید.
hand-your-call = 👑 <b>شما حاکمید. حکم کنید.</b>
hand-your-lead = <b>نوبت شماست</b>، دست را شروع کنید
hand-your-follow = <b>نوبت شماست</b>، خال زمینه { $suit }
hand-your-free = <b>نوبت شماست</b>، ببُرید یا رد بدهید
hand-your-discard = <b>نوبت شماست</b>، { $count } ورق دیگر دور بیندازید
hand-your-draw = <b>نوبت شماست</b>، { $card } را برمی‌دارید یا ورق بعدی را ندیده؟
hand-waiting = منتظر { $name }
hand-waiting-call = { $name } دارد حکم می‌کند.
hand-hurry = ⏰ وقت دارد تمام می‌شود.
hand-away = 💤 ربات به جای شما بازی می‌کند.
hand-trump = حکم { $trump }، حاکم { $name }
hand-tricks = دست‌ها: { $tricks }
hand-your-side = رنگ شما { $side }
hand-drew = { $kept } را برداشتید و { $thrown } سوخت.
hand-revoke = ⚠️ { $card } از خال زمینه نیست. با انداختنش دور را می‌بازید.

## Answers to taps and commands

seated = سر میز نشستید.
seated-private = ورق‌هایتان در گفت‌وگوی خصوصی است.
left = از سر میز بلند شدید.
computer-added = یک ربات نشست.
left-table = { $name } از سر میز بلند شد.
left-match = { $name } رفت. ربات به جایش بازی می‌کند.
vote-end = بازی تمام شود؟ { $have } رأی از { $need } رأی لازم.
vote-replace = ربات جای { $name } بنشیند؟ { $have } رأی از { $need } رأی لازم.
vote-carried = انجام شد.
replace-whom = ربات جای چه کسی بنشیند؟
language-ask = زبان را انتخاب کنید.
language-set = از این به بعد اینجا فارسی می‌نویسم.
forget-ask = نام و شناسهٔ تلگرام شما برای همیشه از همهٔ سابقه‌ها پاک می‌شود. نتایج بقیه می‌ماند. پاک کنم؟
forget-done = نام و شناسهٔ شما پاک شد.
forget-cancelled = چیزی پاک نشد.

refused-unknown-button = این دکمه مال من نیست یا خیلی قدیمی است.
refused-table-closed = آن میز بسته شده.
refused-table-open = اینجا یک میز باز است. /table آن را پایین می‌آورد و /endgame آن را می‌بندد.
refused-table-unreadable = آن بازی را نمی‌توانم بخوانم و کنارش گذاشتم. میز تازه: /newgame
refused-too-many-tables = سر { $most } میز باز هستید و بیشتر از این نمی‌شود. اول یکی را با /leave یا /endgame تمام کنید.
refused-no-table = اینجا میزی باز نیست. میز تازه: /newgame
refused-not-seated = شما سر این میز نیستید.
refused-already-seated = شما قبلاً نشسته‌اید.
refused-already-started = بازی شروع شده.
refused-not-started = بازی هنوز شروع نشده.
refused-side-full = این تیم پر است.
refused-no-free-seat = جای خالی نیست.
refused-join-first = اول سر میز بنشینید.
refused-too-many-seated = { $seated } نفر نشسته‌اند و در { $players } صندلی جا نمی‌شوند. اول کسی باید بلند شود.
refused-saw-other-cards = ورق‌های بازیکن دیگری را دیده‌اید. تا دور بعد صبر کنید.
refused-not-your-turn = نوبت { $name } است.
refused-follow-suit = هنوز { $suit } دارید.
refused-earlier-hand = این ورق مال دور قبل است.
refused-not-your-card = این ورق شما نیست.
refused-card-gone = این ورق دیگر دستتان نیست.
refused-double-tap = همین الان بازی کردید. برای شروع با این ورق دوباره بزنید.
refused-already-chosen = این انتخاب قبلاً انجام شده.
refused-not-now = الان نمی‌شود.
refused-paused = بازی متوقف است.
refused-not-paused = بازی متوقف نیست.
refused-nobody-playing = کسی بازی نمی‌کند. اول یک نفر باید برگردد یا بنشیند.
refused-players-or-admins = این کار فقط با بازیکن‌ها یا مدیرهاست.
refused-player-gone = آن بازیکن دیگر سر میز نیست.
refused-admins = فقط مدیرها می‌توانند این را عوض کنند.
refused-admins-open = در این گروه فقط مدیرها میز باز می‌کنند.
refused-other-topic = حکمِ این گروه در تاپیک دیگری بازی می‌شود.
refused-anonymous = نمی‌دانم شما که هستید. با حساب خودتان بفرستید.
refused-not-yours = این دکمه برای کس دیگری است.
refused-hints-off = راهنمایی سر این میز خاموش است.
refused-forget-seated = هنوز سر یک میز هستید. بازی را تمام کنید، یا /leave را بزنید و بعد از پخش بعدی دوباره بخواهید.
refused-busy = الان همهٔ میزهایم پر است. لطفاً چند دقیقهٔ دیگر امتحان کنید.
refused-slow-down = خیلی تند می‌زنید. کمی صبر کنید.
refused-storage = نتوانستم ذخیره کنم و چیزی عوض نشد. کمی بعد دوباره بزنید.
refused-fault = مشکلی از طرف من پیش آمد. لطفاً دوباره امتحان کنید.

## Hints

hint = 💡 { $move }: { $reason }
hint-longest = در پنج ورقتان از هیچ خالی بیشتر ندارید.
hint-no-trump = خال بلند ندارید، ولی با این ترتیب چند ورق سر دارید.
hint-redeal = نه خال بلند دارید و نه ورقی بالاتر از ۱۰.
hint-weakest = بین ورق‌هایتان کمترین شانس را برای گرفتن دست دارد.
hint-keep = از میانگین ورق‌های ندیده بهتر است.
hint-pass = این یکی از میانگین ورق‌های ندیده بدتر است.
hint-only = تنها ورقی است که می‌توانید بیندازید.
hint-master = از این خال ورق بالاتری بیرون نمانده.
hint-only-trumps = فقط حکم برایتان مانده.
hint-draw-trumps = بیش از سهمتان حکم دارید، پس حکم‌کشی کنید.
hint-partner-trumps = یارتان این خال را ندارد و شاید ببُرد.
hint-return = یارتان این خال را آمده بود، پس برگردانید.
hint-shorten = این خال را خالی کنید تا بعداً ببُرید.
hint-lead-low = پایین بیایید و ورق‌های بالاتر را نگه دارید.
hint-partner-winning = یارتان سر است، پس ورق‌های خوب را نگه دارید.
hint-save = اگر سر هم بشوید ممکن است رویتان بزنند، پس ورقتان را نگه دارید.
hint-cannot-win = این دست را نمی‌توانید بگیرید، پس ورق کم‌ارزش بدهید.
hint-must-overtake = هر ورقی بیندازید از ورق یارتان بالاتر است.
hint-cheapest-win = کوچک‌ترین ورقی است که دست را می‌گیرد.
hint-trump = خال زمینه را ندارید و با این حکم سر می‌شوید.
hint-force = با این سر می‌شوید و حریف باید ورق بهتری خرج کند.

## Scores and records

score-title = <b>امتیازها</b>، تا { $points }
score-last-title = <b>بازی قبل</b>، تا { $points }
score-hand = { $number }. 👑 { $hakem } { $trump }، { $sides } { $tricks } ({ $points } امتیاز)
score-kot = کُت
score-bam = بام
score-revoke = خال ندادن
score-in-play = دست‌های دور { $number }: { $tricks }
score-totals = <b>بازی‌های اینجا: { $count }</b>
score-wins = { $name }: { $wins } برد از { $matches }
no-results = اینجا هنوز بازی‌ای تمام نشده. میز تازه: /newgame
stats =
    📊 <b>{ $name }</b> در این گفت‌وگو
    بازی‌ها: { $wins } برد از { $matches }
    دورها: { $hands_won } برد از { $hands }
    در حاکمی: { $hakem_won } برد از { $hakem_hands }
    کُت: { $kots_for } بار کرده، { $kots_against } بار شده
stats-rating = درجه: { $rating }
stats-partner = بهترین یار: { $name }، { $wins } برد از { $matches }
stats-none = { $name } هنوز اینجا بازی‌ای را تمام نکرده.
top-title = 🏆 <b>رده‌بندی</b>
top-line = { $place }. { $name }، درجهٔ { $rating }، { $wins } برد از { $matches }
top-none = هنوز کسی رتبه ندارد. رتبه از بازی‌هایی می‌آید که بدون ربات شروع شوند.
match-unreadable = ⚠️ بازی { $number } خوانده نمی‌شود و اینجا نیامده.
history-title = 📜 <b>بازی‌های اخیر</b>
history-line = { $number }. { $names }، { $score }
history-in-play = بازی جاری
history-pick = یک دور را برای مرور انتخاب کنید.
history-deal = <b>دور { $number }</b>، حکم { $trump }، پخش ورق
history-trick = <b>دور { $number }</b>، حکم { $trump }، دست { $trick } از { $tricks }
picture-hand = دور { $number }، تا { $points }
picture-trump = حکم
picture-tricks = دست
picture-marks = امتیاز
picture-last = دست قبل
picture-sheet = حکم تا { $points }

## Rules and help

rules-title = 📖 <b>حکم</b>، { $players } نفره، تا { $points }
rules-players-2 = هر نفر پنج ورق می‌گیرد. حاکم حکم می‌کند و سه ورق دور می‌اندازد، حریف دو ورق. بعد به نوبت می‌کشید: ورق رو را برمی‌دارید و بعدی می‌سوزد، یا آن را رد می‌کنید و بعدی را برمی‌دارید، تا هر دو ۱۳ ورق داشته باشید.
rules-players-3 = هر کس برای خودش، با ۱۷ ورق؛ دولوی گشنیز بیرون است. اگر دست‌ها ۶ و ۶ و ۵ شود، امتیاز به کسی می‌رسد که ۵ دست دارد.
rules-players-4 = دو به دو، یارها روبه‌روی هم، هر نفر ۱۳ ورق.
rules-players-6 = سه به سه، هر نفر ۱۳ ورق، از دو دسته ورق بدون ۲ و ۳ و ۴ و دو تا از ۵ها. از دو ورق یکسان، اولی سر است.
rules-play =
    اولین آس حاکم را معلوم می‌کند. حاکم پنج ورق می‌بیند، حکم می‌کند و بازی را شروع می‌کند.
    اگر خال زمینه را دارید باید بدهید؛ وگرنه می‌بُرید یا رد می‌دهید. بالاترین حکم دست را می‌گیرد، و اگر حکمی نباشد بالاترین ورق زمینه. برنده دست بعد را شروع می‌کند.
    هر که زودتر ۷ دست بگیرد یک امتیاز دارد. گرفتن هفت دست اول کُت است: ۲ امتیاز برای تیم حاکم، و ۳ امتیاز اگر حاکم‌کُت باشد.
    حاکم تا وقتی می‌برد حاکم می‌ماند؛ وگرنه نفر بعد حاکم می‌شود.
tips =
    💡 <b>چند نکته برای تازه‌کارها</b>
    • بلندترین خالتان را حکم کنید، به‌خصوص اگر آس و شاهش را دارید.
    • اگر حکمِ تیمتان قوی است، زود حکم‌کشی کنید.
    • آس‌ها را پیش از آنکه بریده شوند بازی کنید.
    • خال کوتاه را خالی کنید تا بتوانید ببُرید.
    • خال یارتان را برگردانید و روی دست او نزنید.
    • در برابر حاکم، از خالی بیایید که در آن ضعیف است.
    • دست‌ها را بشمارید: سر شش دست، هر دست می‌تواند آخری باشد.
welcome-group =
    🃏 برای باز کردن میز حکم /newgame را بفرستید و «می‌نشینم» را بزنید.
    جاهای خالی را ربات‌ها پر می‌کنند. راهنما: /help
welcome-private =
    🃏 من ورق حکم پخش می‌کنم. با /newgame همین‌جا با ربات‌ها بازی کنید، یا مرا به گروه دوستانتان اضافه کنید.
    راهنما: /help
help-title = 🃏 <b>حکم</b>: میز باز کنید، بنشینید و از دست خودتان بازی کنید.
help-line = { $command } – { $does }
privacy =
    🔒 <b>آنچه نگه می‌دارم</b>
    از بازیکن‌ها: شناسهٔ تلگرام، نام و زبان.
    از گفت‌وگوها: شناسه، عنوان و تنظیمات.
    از بازی‌ها: جای هر نفر، همهٔ پخش‌ها و حرکت‌ها، و نتیجه.
    هر دستور یا لمس فقط تا انجام شدنش می‌ماند. حرف‌هایتان را نگه نمی‌دارم و هیچ گروهی سابقهٔ گروه دیگر را نمی‌بیند.
    /forgetme نام و شناسهٔ شما را پاک می‌کند. ممکن است در نسخه‌های پشتیبان گرداننده بیشتر بماند.

## The command menu

command-newgame = باز کردن میز
command-table = آوردن میز به پایین
command-score = دیدن امتیازها
command-rules = قوانین این میز
command-pause = توقف بازی
command-resume = ادامهٔ بازی
command-leave = بلند شدن از سر میز
command-replace = نشاندن ربات جای یک بازیکن
command-endgame = تمام کردن بازی
command-stats = آمار شما در اینجا
command-top = رده‌بندی گروه
command-history = مرور دورهای گذشته
command-tips = نکته برای تازه‌کارها
command-settings = تنظیمات میزهای تازه
command-language = تغییر زبان
command-privacy = آنچه ذخیره می‌شود
command-forgetme = پاک کردن نام و شناسهٔ من
command-help = راهنما
