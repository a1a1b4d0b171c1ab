# Model-written; not yet reviewed by a Persian speaker.

## The language itself

language-name = فارسی
language-direction = rtl
language-digits = ۰۱۲۳۴۵۶۷۸۹
language-point = ٫
language-calendar = solar-hijri
language-timezone = Asia/Tehran
language-first-day = saturday
date = { $day } { $month ->
    [1] فروردین
    [2] اردیبهشت
    [3] خرداد
    [4] تیر
    [5] مرداد
    [6] شهریور
    [7] مهر
    [8] آبان
    [9] آذر
    [10] دی
    [11] بهمن
   *[12] اسفند
} { $year }
list-separator = {"، "}
# A dot would look like the Persian zero, and a bar like the one.
separator = {"، "}

## Terms

# The computers, by seat, from the Shahnameh.
computer-0 = گیو
computer-1 = رستم
computer-2 = تهمینه
computer-3 = زال
computer-4 = سیمرغ
computer-5 = توس
unnamed = بازیکن { $number }
namesake = { $name } (شمارهٔ { $number })
you = شما
us = ما
them = حریف
partner = { $name } (یار)
in-your-seat = { $name } (جای شما)
labelled = { $name }: { $text }
forgotten = بازیکن سابق
free-seat = (خالی)
unnamed-group = گروه شما
suit-S = پیک
suit-H = دل
suit-C = گشنیز
suit-D = خشت
trump-S = پیک ♠️
trump-H = دل ♥️
trump-C = گشنیز ♣️
trump-D = خشت ♦️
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
hours = { $count } ساعت
on = روشن
off = خاموش
value-auto = فقط کنار ربات‌ها
value-table = خودکار
to-marks = تا { $count }

## Buttons

button-join = پایه‌ام
button-join-side = پایه‌ام { $side }
button-join-instead = ⇄ جابه‌جا: { $join }
button-join-partner = پایه‌ام 🤝 { $name }
button-get-seat = 🪑 من هم بازی می‌کنم
button-add-computer = 🤖 یک ربات بنشان
button-remove-computer = یک ربات را بلند کن
button-leave = می‌روم
button-options = ⚙ گزینه‌ها
button-done = ✓ تمام
button-start = شروع
button-start-with-computers = شروع با ربات‌ها
button-back = ↩ بازگشت
button-my-cards = ورق‌های من
button-in-private = در پی‌وی
button-take-seat = بازی به‌جای ربات
button-take-back = ↩ برگشتم؛ جایم را بدهید
button-resume = ▶ ادامه
button-come-back = برگشتم
button-hint = 💡 راهنمایی
button-take-card-back = ↩️ پس بگیر
button-lay-down = ⏩ { $count } دستِ حتمی را بازی کن
button-redeal = ده‌لو کم
button-call-S = پیک ♠️
button-call-H = دل ♥️
button-call-C = گشنیز ♣️
button-call-D = خشت ♦️
button-keep = برمی‌دارم
button-keep-card = { $card } را برمی‌دارم
button-pass = می‌سوزانم
button-revoke = می‌اندازم و می‌بازم
button-confirm = بله، همین
button-cancel = بی‌خیال
button-rematch = یک بازی دیگر
button-new-game = 🃏 میز تازه
button-mini-app = 📱 مینی‌اپ
button-home = 🏠 خانه
button-home-table = ▶ برگشت سر میز
button-home-computers = 🤖 با ربات‌ها
button-home-friends = 💌 با دوستان
button-home-daily = 📅 چالش امروز
button-home-learn = 🎓 آموزش
button-lessons = درس‌ها
button-lesson-next = درس بعد
button-lesson-tips = بعدی: نکته‌ها
button-try-the-tips = 🎓 یکی‌یکی امتحان کنید
button-play = ▶ بازی
button-daily-play = ▶ بازیِ دور { $number } از { $of }
button-daily-go-on = ▶ ادامهٔ دور { $number } از { $of }
button-next-deal = دور بعد
button-daily-share = 💌 فرستادن نتیجه
button-daily-remind = 🔔 یادم بینداز
button-daily-quiet = 🔕 یادآوری نکن
button-home-rules = 📖 چطور بازی کنم؟
button-home-record = 📊 کارنامه
button-home-leagues = 🏆 لیگ‌ها
button-home-history = 📜 بازی‌های قبل
button-settings = ⚙ تنظیمات
button-language-of-table = زبان هر میز
button-pause = توقف بازی
button-end-match = تمام کردن بازی
button-close-lobby = بستن این میز
button-replace = بلند کردن { $name }
button-oppose = نه
button-agree-end = موافقم: پایان
button-agree-replace = موافقم: بلند شود
button-concede-hand = 🏳 تسلیم در این دور
button-concede-match = 🏳 تسلیم در کل بازی
button-agree-hand = موافقم: باخت دور
button-agree-match = موافقم: باخت بازی
button-play-on = نه، ادامه می‌دهیم
button-claim = 🏁 برد را بگیر
button-call-time = ⏰ ربات به‌جای { $name }
button-confirming-on = پیش از هر ورق بپرس
button-confirming-off = با یک ضربه بینداز
button-add-to-group = 👥 افزودن به گروه
button-forget = بله، پاک کن
button-previous = قبلی
button-next = بعدی
button-review = 🎓 بررسی
button-see-trick = دست { $trick }
button-all-cards = 🃏 مرور با ورق‌های رو
button-other-hand = دور { $number }
button-back-to-table = ▶️ برگشت سرِ ورق‌هایم
button-match = بازی { $number }
button-match-guest = { $name }: { $score }
button-table = میز { $number }: { $names }
button-next-up = ✋ نفر بعدی منم
button-next-pair = 🙌 با یارم بعدی‌ام
button-pair = 🤝 یار { $name } منم
button-leave-queue = از صف می‌روم
button-hold-seat = 🤝 جای یارم را نگه دار
button-sit-with = پایه‌ام؛ یار { $name } منم
button-tell-me = 🔔 خبرم کن
button-do-not-tell-me = 🔕 خبرم نکن
button-open-bot = باز کردن ربات ↗
button-go-to-group = برو سر میز ↗
button-invite = 💌 دعوت
button-send-invitation = 💌 دعوت از دوست
button-withdraw = لینک را باطل کن
button-top-tonight = امشب
button-top-week = این هفته
button-top-all = از اول
button-top-pairs = 🤝 یارها
button-top-people = 👤 نفرات
button-higher = ▲ بالاتر
button-lower = ▼ پایین‌تر
button-old-league = 📚 لیگ قبلی
button-this-league = ↩ همین لیگ
button-referee-front = ⚖️ داوری
button-referee-bar = 🚫 محروم کردن
button-referee-barred = برداشتن محرومیت
button-referee-afresh = لیگ از نو
button-afresh = بله، از نو شروع کن
button-void = ⚖️ ابطال این بازی
button-unvoid = ⚖️ پس گرفتن ابطال

## Lobby

lobby-title = 🃏 <b>حکم</b>، تا { $count } امتیاز
lobby-side = { $side } تیم: { $names }
lobby-join = <b>برای بازی «پایه‌ام» را بزنید.</b> میز که پر شد، بازی شروع می‌شود.
lobby-ready = <b>«شروع» را بزنید</b>، یا با «پایه‌ام» جای یک ربات بنشینید.
lobby-host = برای بازی با ربات‌ها <b>«شروع» را بزنید</b>، و برای آوردن دوستان «دعوت» را.
lobby-old-rules = این میز قانون‌های بازی قبل را دارد. تنظیمات گروه حالا این است: { $settings }.
lobby-help = «شروع» را بزنید تا ربات‌ها جاهای خالی را پر کنند.
lobby-unrated = 💡 راهنمایی روشن است، پس این بازی ریتینگ ندارد.
lobby-held = ⏳ اگر جایی به نام شماست، تا یک دقیقه «پایه‌ام» را بزنید.
lobby-held-partner = ⏳ جای یار دو دقیقه می‌ماند.
lobby-guest = بازی را { $name } شروع می‌کند، یا با پر شدن میز خودش شروع می‌شود.
lobby-invitation = <b>«دعوت» را بزنید</b>، یا منتظر کسانی بمانید که دعوت کرده‌اید. هر کس این لینک را باز کند سر میز می‌نشیند:
lobby-opened = 🔔 در { $group } میز حکم باز شد.
invitation-text = بیا حکم بزنیم.
rematch-asked = 🃏 { $name } یک بازی دیگر می‌خواهد.
at-table = میز { $number }، { $text }
which-table = { $command } برای کدام میز؟
held-for = ⏳ جای { $name }
held-for-partner = ⏳ جای یار { $name }
partner-held = 🤝 جای یار { $name } را دو دقیقه نگه می‌دارم.
partner-who = یارتان کیست؟ اسمش را بزنید، یا در جواب پیامش /partner را بفرستید. تا نگویید، هر کسی می‌تواند آنجا بنشیند.
partner-by-reply = اگر فقط برای یک نفر است، در جواب پیامش /partner را بفرستید.
partner-named = 🤝 { $name }: یارتان برایتان جا نگه داشته. تا دو دقیقه همین‌جا «پایه‌ام» را بزنید.
seat-offered = 🔔 { $names }، نوبت شماست. تا یک دقیقه بنشینید، وگرنه از صف بیرون می‌روید.
seat-kept = 🔔 { $names }، یک بازی دیگر؟ یک دقیقهٔ دیگر جایتان به صف می‌رسد.
seat-free-now = همین حالا هم یک میز جای خالی دارد: /table
seat-free = 🔔 { $names }، جا باز شد. نگهش نمی‌دارم، پس زود بنشینید.
seat-taken = آن جا پر شد. نوبتتان در صف سر جایش است.
queue = ✋ بعدی: { $names }
queue-winners-stay = برنده به‌جا؛ بازنده‌ها بلند می‌شوند.
queue-all-stay = بازیکن‌ها می‌توانند برای بازی بعد هم بمانند.
queue-missed = ⌛ { $names }، یک دقیقه‌تان گذشت و از صف بیرون رفتید. برای برگشتن: /next
queue-ended = { $names }، آخرین میز بسته شد و صفش هم جمع شد. میز تازه: /newgame
queue-pair = { $first } 🤝 { $second }
queue-half-a-pair = { $name } (یار می‌خواهد)
queue-more = و { $count } نفر دیگر
queue-title = ✋ <b>صف</b>
queue-place = { $place }. { $names }
lobby-unreached = 📭 { $names }: برای گرفتن ورق، <a href="{ $link }">ربات را باز کنید</a>.
lobby-expired = کسی بازی را شروع نکرد و میز بسته شد. میز تازه: /newgame
lobby-ended = این میز بسته شد. میز تازه: /newgame
newgame-usage = /newgame را تنها بفرستید، یا بعدش تعداد نفرات (۲، ۳، ۴ یا ۶) و امتیاز (۱، ۳، ۵ یا ۷) را بنویسید؛ مثل «۳»، «تا ۵» یا «۶ تا ۳».
late-newgame = وقتی میز خواستید، نبودم. هنوز هم می‌خواهید؟
late-resume = وقتی خواستید ادامه بدهید، نبودم. بازیکن‌ها که جمع شدند، دوباره /resume را بفرستید.
open-table = این هم میز در مینی‌اپ. دکمه‌های توی چت هم کار می‌کنند.
table-in-other-topic = میز در تاپیک دیگری است. برای آوردنش، یکی از بازیکن‌ها آنجا /pause بزند و اینجا /resume.
table-outside-comments = میز زیر این پست نیست. برای دیدنش خود گروه را باز کنید.

## Options: a button's label, then the line that explains it

option-players = 👥 بازیکن‌ها
about-players = تعداد بازیکن‌ها. چهار و شش نفره دو تیم است؛ در دو و سه نفره هر کس برای خودش.
option-points = 🏁 امتیاز برد
about-points = امتیاز لازم برای بردن بازی. بردن هر دور یک امتیاز است.
option-partners = یارکشی با آس
about-partners = آس بعدی یار حاکم را معلوم می‌کند.
option-all_tricks = همهٔ دست‌ها
about-all_tricks = دست‌ها را تا آخر بازی می‌کنید؛ هر دستِ بیشتر از ۷ یک امتیاز است.
option-revoke = جریمهٔ خال ندادن
about-revoke = می‌شود خال نداد، ولی دور را می‌بازید.
option-no_trump = سرس و نرس
about-no_trump = حاکم می‌تواند سرس، نرس یا تک‌نرس بخواند.
option-bam = بام
about-bam = بعد از کُت، گرفتن همهٔ دست‌ها یعنی بردن کل بازی.
option-redeal = ده‌لو کم
about-redeal = حاکم اگر بالاتر از ۱۰ نداشت، می‌تواند بگوید دوباره پخش کنند.
option-three_ending = تا برد قطعی
about-three_ending = در حکم سه‌نفره آن‌قدر بازی می‌کنید که دیگر کسی به نفر اول نرسد. اگر دو نفر اول مساوی شدند، سومی امتیاز می‌گیرد.
option-level = 🤖 ربات‌ها
about-level = سطح بازی ربات‌ها.
option-hints = راهنمایی
about-hints = بازیکن می‌تواند بپرسد چه بیندازد. اگر همه آدم باشند و روشنش کنید، بازی ریتینگ ندارد.
option-winners_stay = برنده به‌جا
about-winners_stay = اگر کسی در صف باشد، برنده‌ها می‌مانند و نفرهای بعدی جای بازنده‌ها می‌نشینند.
option-quick = بازی سریع
about-quick = اگر فقط یک ورق بتوانید بیندازید، خودش می‌رود؛ شاید از سرعتش بفهمند.
option-turn_seconds = ⏱ مهلت نوبت
about-turn_seconds = مهلت هر نوبت. تمام که شد، ربات آن ورق را بازی می‌کند.
option-pictures = میز تصویری
about-pictures = میز را با عکس نشان می‌دهم.
option-admins_only = فقط مدیرها
about-admins_only = فقط مدیرها میز باز می‌کنند.
option-only_topic = فقط یک تاپیک
about-only_topic = میز فقط در تاپیکی باز می‌شود که این گزینه در آن روشن شده.
option-language = 🌐 زبان
about-language = زبان میز و جواب‌های من در این گروه. هر کس می‌تواند برای ورق‌های خودش زبان دیگری انتخاب کند.
option-own_language = 🌐 زبان من
about-own_language = برای هر چه فقط خودتان می‌بینید. «خودکار» سر میز گروه همان زبان گروه است و جاهای دیگر زبان تلگرامتان. زبان گروه را مدیر در /settings عوض می‌کند.
option-confirms_cards = 👆 تأیید هر ورق
about-confirms_cards = سر هر میزی، پیش از انداختن ورقی که در چت می‌زنید از شما می‌پرسم.
option-sound = 🔈 صدا
about-sound = صدای آرامی برای ورق، دست و نوبت شما.
option-speed = سرعت
about-speed = سرعت حرکت ورق‌ها، و اینکه دستِ تمام‌شده چقدر بماند.
speed-calm = آرام
speed-normal = معمولی
speed-brisk = تند
option-one_tap = بازی با یک ضربه
about-one_tap = وگرنه ضربهٔ اول ورق را بلند می‌کند و دومی بازی‌اش می‌کند.
option-four_colours = خال‌های چهاررنگ
about-four_colours = گشنیز سبز می‌شود و خشت آبی.
option-large_cards = ورق‌های درشت
about-large_cards = عدد و خالِ درشت، به‌جای نقش ورق.
option-line = <b>{ $name }</b>: { $about }
option-state = { $name }: { $state }
house-rules = ⚙ { $rules }
settings-title = ⚙ <b>تنظیمات این گروه</b>
own-settings-title = ⚙ <b>تنظیمات شما</b> و میزهای تازه‌تان. بازی با ربات‌ها تا ۳، معمولی و بی‌ساعت است، مگر خودتان عوضش کنید.
options-title = ⚙ <b>گزینه‌های این میز</b>
settings-how = روی هر کدام بزنید تا توضیحش را ببینید یا عوضش کنید.
section-house = 📜 قانون‌های محلی
section-more = 💡 راهنمایی و بقیه
section-group = 🃏 میزها
section-league = 🏆 لیگ
option-most_tables = میز هم‌زمان
about-most_tables = بیشترین تعداد میز هم‌زمان. سهم پیام گروه بینشان تقسیم می‌شود، پس هر میز دیرتر تازه می‌شود.
option-timezone = ساعت گروه
about-timezone = شب و هفتهٔ لیگ به این ساعت شروع می‌شود. برای جاهای دیگر: /timezone
option-first_day = اول هفته
about-first_day = روزی که هفتهٔ لیگ با آن شروع می‌شود.
option-champion = قهرمان هفته
about-champion = هفته که تمام شد، می‌گویم چه کسی بیشتر برده.
option-hears_words = کلمه به‌جای دستور
about-hears_words = پیامی که فقط «حکم»، «امتیاز» یا «میز» باشد میز باز می‌کند، امتیاز را نشان می‌دهد یا میز را پایین می‌آورد. برای این باید حرف‌های گروه را بشنوم، پس مدیرم کنید. هیچ حرفی را نگه نمی‌دارم.
zone-Tehran = تهران
zone-Berlin = برلین
zone-UTC = گرینویچ
day-saturday = شنبه
day-sunday = یکشنبه
day-monday = دوشنبه
day-tuesday = سه‌شنبه
day-wednesday = چهارشنبه
day-thursday = پنجشنبه
day-friday = جمعه
timezone-usage = 🕒 اینجا به وقت { $zone } ساعت { $time } است. مدیر می‌تواند بعد از /timezone نام شهر را بنویسد؛ مثل تورنتو.
timezone-unknown = چنین جایی نمی‌شناسم. به وقت { $zone } می‌مانیم که الان ساعت { $time } است. نام کشور یا پایتختش را بنویسید؛ مثل ایران یا برلین.
timezone-set = 🕒 از این به بعد به وقت { $zone } هستیم که الان ساعت { $time } است.
referee-front =
    ⚖️ <b>داوری</b>
    هر کاری اینجا بکنید با نام خودتان اعلام می‌شود. برای ابطال یک بازی، در /history بازش کنید.
referee-bar = 🚫 چه کسی دیگر سر میزهای این گروه ننشیند؟ این‌ها تازگی اینجا بوده‌اند. بازیِ شروع‌شده ادامه دارد؛ برای بلند کردنش: /replace
referee-bar-nobody = هنوز کسی سر میزهای این گروه نیامده.
referee-barred = این‌ها محروم‌اند. روی هر کس بزنید دوباره می‌تواند بازی کند.
referee-barred-nobody = کسی محروم نیست.
referee-afresh = لیگ از نو شروع شود؟ ریتینگ و کارنامهٔ همه در این گروه از اول شروع می‌شود و برگشت ندارد. لیگ قبلی برای دیدن در /top می‌ماند.
correcting = دارم لیگ را دوباره حساب می‌کنم.
ruled-void = ⚖️ { $referee } بازی { $number } ({ $names }) را باطل کرد. ریتینگ‌ها و جدول‌ها طوری است که انگار بازی نشده.
ruled-unvoid = ⚖️ { $referee } ابطال بازی { $number } ({ $names }) را پس گرفت و دوباره حساب می‌شود.
ruled-bar = ⚖️ { $referee }، { $name } را از میزهای این گروه محروم کرد.
ruled-unbar = ⚖️ { $referee } محرومیت { $name } را برداشت.
ruled-afresh = ⚖️ { $referee } لیگ را از نو شروع کرد. لیگ قبلی در /top می‌ماند.
match-void = ⚖️ باطل شده و حساب نمی‌شود.
refused-barred = مدیر شما را از میزهای این گروه محروم کرده. در پی‌وی من هنوز می‌توانید بازی کنید.
refused-already-done = این کار قبلاً انجام شده.
refused-match-not-in-league = آن بازی جزو لیگ فعلی نیست و نمی‌شود تغییرش داد.
refused-league-is-empty = در این لیگ هنوز بازی‌ای تمام نشده؛ همین حالا هم نو است.
refused-no-such-table = اینجا میز { $number } نداریم. دستور را بدون شماره بفرستید.

## Table

table-title = <b>دور { $number }</b>، حکم: { $trump }، بازی تا { $points }
table-title-calling = <b>دور { $number }</b>، بازی تا { $points }
marks = { $count } امتیاز
tricks = { $count } دست
sign-winning = (سر است)
sign-took = ✓ گرفت
sign-turn = 👈
doing-call = حکم می‌کند
doing-discard = ورق می‌سوزاند
doing-draw = ورق می‌کشد
seat-away = 💤 غایب
first-ace = آس به { $name } افتاد؛ { $name } حاکم شد.
aces-partners = یارها با آس معلوم شدند.
redealing = حاکم ده‌لو کم است. دوباره پخش می‌شود…
draws-left = { $count } نوبت ورق‌کشی مانده.
last-trick = <i>دست قبل</i>
last-trick-cut-short = <i>دست نیمه‌کاره ماند</i>
last-trick-brief = دست قبل: { $name } با { $card }
news-sat = 🪑 { $name } نشست.
news-left = 🚪 { $name } رفت و ربات جایش نشست.
news-removed = 🚪 { $name } را بلند کردند و ربات جایش نشست.
news-timed-out = ⏰ ربات به‌جای { $name } بازی کرد.
news-went-away = 💤 { $name } نیست؛ ربات به‌جایش بازی می‌کند.
news-came-back = 👋 { $name } برگشت.
news-laid-down = ⏩ { $name } دست‌های مانده را حتماً می‌گرفت و ورق‌هایش را رو کرد.
news-said-no = ✋ { $name } گفت نه، و پیشنهاد رد شد.
an-admin = یکی از مدیرها
ruled-pause = ⚖️ داور، { $referee }، بازی را نگه داشت.
ruled-resume = ⚖️ داور، { $referee }، بازی را دوباره راه انداخت.
ruled-replace = ⚖️ داور، { $referee }، { $name } را از سر میز بلند کرد.
ruled-end = ⚖️ داور، { $referee }، تمامش کرد.
may-claim = 🏁 حریف رفته. { $names }: برد را بگیرید یا بازی را ادامه بدهید.
claim-soon = 🏁 حریف رفته. بازی کنید؛ اگر تا ۲ دقیقه برنگشت، می‌توانید برد را بگیرید.
claim-too-early = تا پنج دست بازی نشده، این برد در رده‌بندی نمی‌آید.
table-unreached = 📭 { $names }: «ورق‌های من» را بزنید.
table-guest-unreached = 📭 نمی‌توانم به { $names } پیام بدهم.
paused-asked = ⏸ بازی را نگه داشتیم. اگر برای میز تازه جا نباشد، بعد از ۵ دقیقه جایش را می‌دهد.
paused-deserted = ⏸ کسی بازی نمی‌کند. برگردید، یا با /newgame میز تازه باز کنید.
paused-series = ⏸ این دور تا آخر امروز منتظر شما می‌ماند.
paused-unreachable = ⏸ نمی‌توانم سر میز پیام بدهم. وقتی درست شد «ادامه» را بزنید.
result-won = { $side } برد با { $names } ({ $points } امتیاز)
result-kot = 💥 کُت!
result-hakem-kot = 💥 حاکم‌کُت!
result-bam = 🌋 بام! همهٔ دست‌ها و کل بازی.
result-revoke = 🚫 { $name } خال نداد.
result-conceded = 🏳 تسلیم در این دور: { $names }
result-tie-cancels = دو نفر با { $tied } دست مساوی شدند و همدیگر را خنثی کردند؛ پس { $won } دست برنده است.
result-new-hakem = 👑 حاکم تازه: { $name }
hand-stopped = دور { $number } ناتمام ماند.
match-title = <b>بازی { $number }</b>، { $date }
match-title-guest = <b>سر میز { $name }</b>، { $date }
match-over = <b>بازی تمام شد</b>
side-marks = { $side } { $names }: { $count } امتیاز
match-won = 🏆 <b>برندهٔ بازی: { $names }</b>
match-conceded = 🏳 تسلیم در کل بازی: { $names }
match-ended = بازی نیمه‌کاره ماند.
match-no-result = این بازی حساب نمی‌شود.
match-claimed = 🏁 حریف رفته بود و برد را گرفتند.
match-too-short = بازی به پنج دست نرسید؛ باختش در رده‌بندی حساب می‌شود ولی بردش نه.
match-walked-from-a-win = این برد به نام { $names } نوشته نمی‌شود، چون میز را ول کرد.
match-idle = کسی بازی نمی‌کرد و میز تازه‌ای جای این را گرفت.
match-expired = بازی بعد از یک روز توقف بسته شد.
match-gone = بازی بسته شد، چون دیگر در آن گروه نیستم.
match-walked = چون میز را ول کردند، باختش پای { $names } نوشته می‌شود.
counts-as-win = بردش به نام { $names } است که بازی را شروع کرده بود.
counts-as-loss = باختش پای { $names } است که بازی را شروع کرده بود.
summons = ⏳ نوبت { $name }
nudge = ⏰ { $name }، نوبت شماست.

## Hand

hand-of = 🃏 { $group }
hand-coming = سر میز نشستید. ورق‌هایتان همین‌جا می‌آید.
hand-blank = 🃏 ورق‌هایتان…
hand-your-call = 👑 <b>شما حاکمید. حکم کنید.</b>
hand-your-lead = <b>نوبت شماست</b>؛ بیایید
hand-your-follow = <b>نوبت شماست</b>؛ { $suit } بدهید
hand-your-free = <b>نوبت شماست</b>؛ هر ورقی می‌خواهید بدهید
hand-your-discard = <b>نوبت شماست</b>؛ { $count } ورق بسوزانید
hand-your-draw =
    اگر بردارید بعدی می‌سوزد؛ اگر بسوزانید بعدی را ندیده برمی‌دارید.
    <b>نوبت شماست</b>؛ { $card } را برمی‌دارید؟
hand-waiting = منتظر { $name }
hand-waiting-call = { $name } دارد حکم می‌کند.
hand-hurry = ⏰ وقتتان دارد تمام می‌شود.
hand-away = 💤 ربات به‌جای شما بازی می‌کند. برای برگشتن یک ورق را بزنید.
hand-missed = ⏰ ربات به‌جای شما بازی کرد. یک بار دیگر دیر کنید، جایتان می‌نشیند.
hand-trump = حکم: { $trump }
hand-hakem = 👑 { $name }
hand-hakem-is = 👑 حاکم: { $name }
hand-partner = { $side } { $count ->
    [one] یار شما
   *[other] یارهای شما
}: { $names }
hand-against = { $side } حریف‌ها: { $names }
hand-put-out = 🚪 شما را از این بازی بلند کردند و ربات جایتان نشست. بازی بعد می‌توانید بنشینید.
hand-gone = 🚪 دیگر سر این میز ننشسته‌اید.
hand-won = 🎉 دور { $number } را بردید.
hand-lost = دور { $number } را باختید.
hand-drew = { $kept } را برداشتید و { $thrown } سوخت.
hand-confirm = <b>نوبت شماست</b>؛ { $card } برود؟
hand-revoke = ⚠️ با { $card } خال نمی‌دهید. اگر بیندازید دور را می‌بازید و حریف { $count } امتیاز می‌گیرد.
hand-revoke-bam = ⚠️ با { $card } خال نمی‌دهید. اگر بیندازید حریف { $count } امتیاز می‌گیرد و با بام کل بازی را می‌برد.

## Answers to taps and commands

seated = سر میز نشستید.
seated-private = ورق‌هایتان در پی‌وی است.
welcome-back = به بازی برگشتید.
chat-moved = همین الان پیام تازه‌ای ورق‌هایتان را جابه‌جا کرد. اگر همین است «بله» را بزنید.
cancelled = بی‌خیال شدیم؛ چیزی عوض نشد.
left = از سر میز بلند شدید.
computer-added = یک ربات نشست.
computer-removed = یک ربات بلند شد.
left-table = { $name } از سر میز بلند شد.
left-match = { $name } رفت و ربات جایش نشست.
vote-end = 🗳 بازی را تمام کنیم؟ { $need } رأی می‌خواهد و { $have } نفر موافق است.{ $nays ->
    [0] {""}
   *[other] {" "}{ $nays } نفر مخالف است.
}
vote-replace = 🗳 { $name } از سر این میز بلند شود؟ { $need } رأی می‌خواهد و { $have } نفر موافق است.{ $nays ->
    [0] {""}
   *[other] {" "}{ $nays } نفر مخالف است.
}
asked-end = 🗳 تمام کردن بازی به رأی گذاشته شد. وضع رأی‌گیری روی میز است.
asked-replace = 🗳 بلند کردن { $name } به رأی گذاشته شد. وضع رأی‌گیری روی میز است.
vote-every-side = این بازی ریتینگ دارد؛ از هر طرف دست‌کم یک رأی می‌خواهد.
vote-or-call-time = ساعت خاموش است؛ اگر ۲ دقیقه معطل کند، حرف یک نفر هم بس است.
voted = رأی‌تان را شمردم.
vote-hand = 🏳 { $names }: تسلیم در این دور؟ { $have } نفر از { $need } نفر موافق است.
vote-match = 🏳 { $names }: تسلیم در کل بازی؟ { $have } نفر از { $need } نفر موافق است.
concede-ask = 🏳 { $names }: تسلیم می‌شوید؟
concede-together = از یارتان هم می‌پرسم؛ همه باید موافق باشند.
offered-hand = 🏳 { $name } به یارش پیشنهاد داد در این دور تسلیم شوند.
offered-match = 🏳 { $name } به یارش پیشنهاد داد در کل بازی تسلیم شوند.
gave-up-hand = 🏳 { $name } در این دور تسلیم شد.
gave-up-match = 🏳 { $name } در کل بازی تسلیم شد.
concede-hand-costs = با تسلیم در این دور، بقیهٔ دست‌ها مال حریف است و { $count } امتیاز می‌گیرد.
concede-hand-bam = با تسلیم در این دور همهٔ دست‌ها مال حریف است و با بام کل بازی را می‌برد.
concede-hand-won = این دور را برده‌اید. اگر بقیه‌اش را واگذار کنید { $count } امتیاز می‌گیرید.
concede-match-costs = تسلیم در کل بازی یک باخت معمولی است.
concede-waiting = باشد. یارتان هم باید موافق باشد.
conceded = تسلیم شدید.
playing-on = بازی را ادامه می‌دهید.
queued = نفر { $place } صف هستید. جا که باز شد صدایتان می‌کنم. دیدن صف: /next؛ رفتن از صف: /leave
queued-for-two = نفر { $place } صف هستید. حالا یارتان دکمهٔ 🤝 را بزند.
left-queue = { $name } از صف رفت.
not-waiting = دیگر منتظر جا نیستید.
you-left-queue = از صف بیرون آمدید.
invited = لینک را برای دوستانتان بفرستید.
invitation-withdrawn = لینک باطل شد. هر که نشسته سر جایش می‌ماند.
will-tell = 🔔 میز بعدی که اینجا باز شد، یک بار در پی‌وی خبرتان می‌کنم. اگر تا حالا مرا در پی‌وی استارت نکرده‌اید، اول استارت کنید.
will-not-tell = برای میز بعدی خبرتان نمی‌کنم.
replace-whom = چه کسی از بازی بیرون برود؟ ربات جایش می‌نشیند. اگر هنوز بازی می‌کند، بازی دیگر ریتینگ ندارد.
unseat-whom = چه کسی بلند شود؟
language-ask = به چه زبانی بنویسم؟
language-set = از این به بعد اینجا فارسی می‌نویسم.
language-of-table = ورق‌هایتان به زبان همان میز می‌آید.
confirming-ask = پیش از انداختن هر ورق از شما بپرسم؟ فقط برای خودتان است و سر همهٔ میزها می‌ماند.
confirming-on = از این به بعد پیش از هر ورق می‌پرسم.
confirming-off = با یک ضربه ورقتان را می‌اندازم.
forget-ask = نام و شناسهٔ تلگرام شما برای همیشه از همهٔ سابقه‌ها پاک می‌شود. نتایج بقیه می‌ماند. پاک کنم؟
forget-done = نام و شناسهٔ شما پاک شد.
forget-cancelled = چیزی پاک نشد.

refused-unknown-button = این دکمه مال من نیست یا خیلی قدیمی است. میز: /table
refused-table-closed = آن میز بسته شده. میز تازه: /newgame
refused-lobby-open = یک میز باز است و جا دارد. «پایه‌ام» را بزنید؛ /table آن را پایین می‌آورد.
refused-own-lobby-open = سر میز همین‌جا نشسته‌اید. با /table بیاوریدش پایین و «شروع» را بزنید.
refused-own-match-open = خودتان وسط بازی هستید. /table میز را پایین می‌آورد، با /leave بلند می‌شوید و /endgame تمام کردنش را به رأی می‌گذارد.
refused-match-open-with-seat = اینجا میز دیگری جا نمی‌شود. «من هم بازی می‌کنم» را بزنید. اگر تا { $minutes } دقیقهٔ دیگر کسی بازی نکرد، /newgame میز تازه باز می‌کند.
refused-match-open = اینجا میز دیگری جا نمی‌شود. با /next در صف بایستید. اگر تا { $minutes } دقیقهٔ دیگر کسی بازی نکرد، /newgame میز تازه باز می‌کند.
refused-at-another-table = سر میز { $number } نشسته‌اید. برای عوض کردن میز اول /leave را بفرستید.
refused-seats-held = جاهای خالی را برای بقیه نگه داشته‌ام. با /next در صف بایستید، یا نوبتتان را ببینید.
refused-side-held = آن جا را برای کسی نگه داشته‌ام. طرف دیگر بنشینید.
refused-queue-first = چند نفر در صف‌اند و پیش از ربات‌ها یک دقیقه وقت دارند بنشینند. بعدش دوباره بزنید.
refused-rematch-begun = بازی بعدی بدون شما شروع شده. از میزبانش لینک بگیرید، یا با /newgame میز خودتان را باز کنید.
refused-seat-waiting = همین حالا برایتان جا هست. «پایه‌ام» را بزنید.
refused-not-at-this-table = سر این میز چنین کاری نمی‌شود کرد.
refused-queue-full = صف { $most } نفر شده و بیشتر جا ندارد. بعداً بزنید، یا در پی‌وی من بازی کنید.
refused-not-queueing = در صف نیستید. برای ایستادن در صف: /next
refused-own-partner = این دکمه را یارتان باید بزند.
refused-has-partner = او دیگر منتظر یار نیست. با /next تنها در صف بایستید.
refused-hold-gone = آن جا دیگر نگه‌داشته نیست. اگر جای خالی هست «پایه‌ام» را بزنید.
refused-no-partners = سر این میز کسی یارش را انتخاب نمی‌کند. از «گزینه‌ها» می‌شود عوضش کرد.
refused-partner-seat-taken = طرف شما جای خالی ندارد. اول طرف دیگر بنشینید.
refused-partner-has-a-seat = او جا دارد. برای کس دیگر دوباره /partner را بفرستید.
refused-held-already = سر این میز یک بار جا نگه داشته‌اید. یارتان می‌تواند «پایه‌ام» را بزند.
refused-groups-only = این مال گروه‌هاست؛ همان‌جا بفرستید. برای بازی با دوستان از اینجا، /newgame را بفرستید و «دعوت» را بزنید.
refused-host-only = این کار با صاحب میز است. از او بخواهید.
refused-invitation-gone = این دعوت باطل شده یا میزش بسته شده. لینک تازه بخواهید، یا با /newgame میز خودتان را باز کنید.
refused-guests-full = آن میز پر شده. با /newgame میز خودتان را باز کنید.
refused-no-arguments = این دستور را تنها بفرستید. برای آمار کس دیگر، /stats را در جواب پیامش بفرستید. برای امشب یا این هفته: /top
refused-table-unreadable = آن بازی را نمی‌توانم بخوانم و کنارش گذاشتم. میز تازه: /newgame
refused-too-many-tables = سر { $most } میز باز هستید و بیشتر از این نمی‌شود. اول یکی را با /leave یا /endgame تمام کنید.
refused-no-table = اینجا میزی باز نیست. میز تازه: /newgame
refused-not-seated = شما سر این میز نیستید. اگر جای خالی یا ربات دارد، بنشینید.
refused-already-seated = شما که نشسته‌اید.
refused-already-started = بازی شروع شده. میز: /table
refused-not-started = بازی هنوز شروع نشده. هر کس نشسته می‌تواند «شروع» را بزند.
refused-side-full = این طرف پر است. طرف دیگر بنشینید.
refused-lobby-full = همهٔ جاها پر است. یکی از بازیکن‌ها «شروع» را بزند.
refused-no-computer = رباتی ننشسته. می‌توانید «شروع» را بزنید.
refused-no-free-seat = جای خالی نیست. با /next در صف بایستید، یا با /newgame میز دیگری باز کنید.
refused-join-first = اول «پایه‌ام» را بزنید.
refused-too-many-seated = { $seated } نفر نشسته‌اند و در { $players } صندلی جا نمی‌شوند. اول کسی باید بلند شود.
refused-saw-other-cards = شاید ورق‌های کس دیگری را دیده باشید. دور بعد بنشینید؛ اگر کسی بازی نمی‌کند: /newgame
refused-not-your-turn = نوبت { $name } است.
refused-follow-suit = { $suit } دارید؛ باید { $suit } بدهید.
refused-earlier-hand = این ورق مال دور قبل است.
refused-not-your-card = این ورق شما نیست.
refused-card-gone = این ورق دیگر دستتان نیست.
refused-double-tap = همین الان بازی کردید. اگر همین را می‌خواهید دوباره بزنید.
refused-chat-moved = همین الان پیام تازه‌ای دکمه‌ها را جابه‌جا کرد. نگاه کنید و دوباره بزنید.
refused-just-appeared = این دکمه همین الان آمد. بخوانیدش و اگر همین را می‌خواهید دوباره بزنید.
refused-about-you = این رأی‌گیری دربارهٔ شماست؛ بقیه تصمیم می‌گیرند.
refused-already-chosen = این را قبلاً انتخاب کرده‌اید.
refused-not-now = الان نمی‌شود. صبر کنید نوبتتان برسد.
refused-draw-first = تا ورق‌کشی تمام نشده، ورقی بازی نمی‌شود. ورق رو را بردارید یا بسوزانید.
refused-paused = بازی را نگه داشته‌اند. یکی از بازیکن‌ها «ادامه» را بزند.
refused-not-paused = بازی به راه است. میز: /table
refused-nobody-playing = کسی بازی نمی‌کند. بنشینید، یا با /newgame میز تازه باز کنید.
refused-players-or-admins = این کار با بازیکن‌ها یا مدیرهاست. اگر ۵ دقیقه کسی بازی نکند، /newgame میز تازه باز می‌کند.
refused-player-gone = او دیگر سر میز نیست. بقیه را /replace نشان می‌دهد.
refused-three-cannot-concede = در حکم سه‌نفره تسلیم نداریم، چون تکلیف دو نفر دیگر را هم معلوم می‌کند. ادامه بدهید، یا: /leave
refused-concede-too-late = این مال دوری بود که تمام شده. دوباره /concede را بفرستید.
refused-other-sides-choice = این را حریف باید تصمیم بگیرد. برای طرف خودتان: /concede
refused-admins = این دست مدیرهای گروه است. از یکی‌شان بخواهید.
refused-admin-unknown = نتوانستم از تلگرام بفهمم مدیر هستید یا نه. یک بار دیگر امتحان کنید. اگر مدیر ناشناسید، دستور را دوباره بفرستید.
refused-admins-open = اینجا فقط مدیرها میز باز می‌کنند. از یکی‌شان بخواهید، یا در پی‌وی من بازی کنید.
refused-other-topic = این گروه در تاپیک دیگری حکم می‌زند. /newgame را آنجا بفرستید، یا از مدیر بخواهید عوضش کند.
refused-anonymous = نمی‌دانم شما که هستید. با حساب خودتان بفرستید.
refused-not-yours = این دکمه مال کسی است که دستور را فرستاده. خودتان همان دستور را بفرستید.
refused-hints-off = سر این میز راهنمایی نداریم. چند نکتهٔ کلی: /tips
refused-deal-waits = این برای چالش امروز نیست. هر وقت خواستید دست نگه دارید: تا آخر روز منتظر می‌ماند. ادامه: /daily
refused-day-over = آن روز تمام شد و چالشش هم. ورق‌های تازه: /daily
refused-hand-in-play = هر دور را فقط بعد از تمام شدنش می‌شود بررسی کرد.
refused-no-review = این لینک به هیچ بازی‌ای نمی‌رسد. زیر نتیجهٔ دور «بررسی» را بزنید.
refused-review-waiting = هنوز مشغول بررسی‌های قبلی‌تان هستم. آن‌ها که رسید دوباره بخواهید.
refused-enough-reviews = سهم بررسی‌های تازهٔ این ساعتتان تمام شد. کمی بعد دوباره بخواهید.
refused-coach-busy = میزهای در حال بازی مقدم‌اند و الان وقت نمی‌کنم. چند دقیقهٔ دیگر دوباره بخواهید.
refused-no-coach = بررسی به ربات حرفه‌ای نیاز دارد که روی این سرور اجرا نمی‌شود. ولی می‌توانید دور را مرور کنید.
refused-forget-seated = هنوز سر یک میز نشسته‌اید. /leave را بفرستید و دوباره بخواهید.
refused-busy = الان سرم خیلی شلوغ است. چند دقیقهٔ دیگر دوباره بزنید.
refused-slow-down = خیلی تند می‌زنید. کمی صبر کنید.
refused-storage = نتوانستم ذخیره کنم و چیزی عوض نشد. کمی بعد دوباره بزنید.
refused-fault = اشکال از من بود. دوباره بزنید.
refused-moved-on = بازی جلو رفته و این دیگر نمی‌شود.
refused-only-watching = اینجا می‌توانید تماشا کنید. برای بازی، در چت خود میز «پایه‌ام» را بزنید.
refused-own-table-open = یک بازیِ خودتان هنوز باز است. برگردید و اول تمامش کنید یا از آن بیرون بیایید.
refused-not-your-league = این لیگ برای کسانی است که در آن گروه بازی کرده‌اند و هنوز عضوش هستند.
refused-member-unknown = تلگرام نمی‌گوید که عضو این گروه هستید یا نه. با دکمهٔ داخل گروه بنشینید، بعد همین‌جا بازی کنید.
refused-no-signals = واکنش بماند برای آخر دور.
refused-launch-forged = تلگرام شما را تأیید نکرد. میز را با دکمه‌اش در چت باز کنید.
refused-launch-old = این صفحه یک روز است که باز مانده. میز را دوباره از چت باز کنید.
refused-no-table-to-open = میزی برای نشان دادن نیست.
refused-too-many-watchers = این میز دیگر جا برای تماشاچی ندارد. بازی را در چتش دنبال کنید.
refused-no-say = این تصمیم با کسانی است که بازی را شروع کرده‌اند. ادامه بدهید، یا: /leave
refused-no-claim = برد را وقتی می‌شود گرفت که حریف ۲ دقیقه نباشد. دکمه‌اش همان موقع می‌آید.
refused-no-pauses-left = در این بازی دو بار نگه داشته‌اید و بیشتر نمی‌شود. بازیکن دیگری هنوز می‌تواند.
refused-put-out = شما را از این بازی بلند کرده‌اند و دوباره نمی‌توانید بنشینید. بازی بعدی بیایید.
refused-no-seat-on-your-side = طرف شما الان جای خالی ندارد، و نمی‌توانید جای حریف بنشینید.
refused-cannot-end = این بازی ریتینگ دارد و تمام کردنش رأی هر طرف را می‌خواهد. اگر حریف رفته، بعد از ۲ دقیقه برد را بگیرید.
refused-cannot-replace = این رأی اینجا به حد نصاب نمی‌رسد. اگر بازی نکند، ربات جایش بازی می‌کند. با ساعت خاموش، بعد از ۲ دقیقه معطلی دوباره بزنید.

## Hints

advice-play = 💡 { $move } را بیندازید.
advice-discard = 💡 { $move } را بسوزانید.
advice-call = 💡 { $move } را حکم کنید.
advice-keep = 💡 برش دارید.
advice-pass = 💡 بعدی را بردارید.
advice-redeal = 💡 بگویید دوباره ورق بدهند.
hint-longest = در پنج ورقتان از هیچ خالی بیشتر ندارید.
hint-no-trump = با این ترتیب، دست‌کم دو تا از پنج ورقتان از ورق‌های سر است.
hint-redeal = ورقی بالاتر از ۱۰ ندارید.
hint-weakest = ورقی ضعیف‌تر از این ندارید.
hint-keep = از بیشتر ورق‌هایی که ندیده‌اید قوی‌تر است.
hint-pass = بیشتر ورق‌هایی که ندیده‌اید از این قوی‌ترند.
hint-only = تنها ورقی است که می‌توانید بیندازید.
hint-sure = هیچ حریفی نمی‌تواند رویش بزند.
hint-master = کسی از این خال بالاترش را ندارد، پس فقط با حکم می‌شود رویش زد.
hint-only-trumps = فقط حکم برایتان مانده.
hint-draw-trumps = بیش از سهمتان حکم دارید، پس حکم‌کشی کنید.
hint-partner-trumps = یارتان این خال را ندارد و شاید ببُرد.
hint-return = یارتان این خال را آمده بود، پس برگردانید.
hint-shorten = این خال کوتاه که تمام شود، می‌توانید ببُریدش.
hint-lead-low = پایین بیایید و ورق‌های بالاتر را نگه دارید.
hint-partner-winning = تا اینجا یارتان سر است، پس ورق‌های بهتر را نگه دارید.
hint-save = هنوز ممکن است روی { $other } بزنند، پس آن را نگه دارید.
hint-cannot-win = این دست را نمی‌توانید بگیرید، پس ورق کم‌ارزش بدهید.
hint-must-overtake = هر ورقی بیندازید از ورق یارتان بالاتر است.
hint-cheapest-win = کوچک‌ترین ورقی است که دست را می‌گیرد.
hint-trump = خال زمینه را ندارید و این حکم از ورق‌های روی میز سر است.
hint-force = از همهٔ ورق‌های روی میز سر است و حریف باید ورق بهتری خرج کند.
hint-protect = هنوز ممکن است روی ورق یارتان بزنند، و این یکی محکم‌تر است.
hint-return-trumps = یارتان حاکم است و حکم آمده، پس حکم را برگردانید.
hint-make-them-cut = حریف فقط با خرج کردن حکم می‌تواند رویش بزند.
hint-draw-out = فقط { $other } یا حکم رویش می‌آید، و یکی دیگر هم مثل این دارید.
hint-judgement = اینجا قاعدهٔ ساده‌ای نیست، ولی ربات همین کار را می‌کرد.

review-title = 🎓 <b>بررسی دور { $number }</b>
review-title-deal = 🎓 <b>بررسی دور { $number } چالش</b>
review-trump = حکم: { $trump }
review-coming = دارم آن دور را بررسی می‌کنم. یک لحظه…
review-you-won = { $ours } به { $theirs } بردید.
review-you-lost = { $theirs } به { $ours } باختید.
review-accuracy = دقت شما: { $accuracy } درصد
review-you-were-clean = اشتباه آشکاری از شما ندیدم.
review-no-choices = انتخابی نداشتید که بشود سنجید.
review-accuracies = دقت
review-accuracy-of = { $name }: { $accuracy } درصد
review-clean = از هیچ‌کدام اشتباه آشکاری ندیدم.
review-nobody-chose = کسی انتخابی نداشت که بشود سنجید.
review-you-played = دست { $trick }: { $card } را انداختید.
review-other-played = دست { $trick }: { $name } ورق { $card } را انداخت.
review-you-called = { $card } را حکم کردید.
review-other-called = { $name } { $card } را حکم کرد.
review-better = { $other } بهتر بود.
review-chance-fell = شانس بردن دور از حدود { $other_chance } درصد به { $chance } درصد رسید.
review-cost = این به‌طور میانگین حدود { $marks } ضرر دارد.
review-no-matter = بعید بود برندهٔ دور را عوض کند.
review-chance-rose = با آن شانس بردن دور حدود { $chance } درصد بود، و با { $other } حدود { $other_chance } درصد.
review-gain = به‌طور میانگین حدود { $marks } از { $other } بهتر است.
review-a-mark-in = یک امتیاز در هر { $count } دور
review-tricks = دست‌ها تا اینجا: { $tricks }
review-meanwhile = ⏳ بازی‌تان ادامه دارد و اگر وقت داشته باشد، می‌گذرد.
review-fair = <i>فقط انتخاب آدم‌ها سنجیده می‌شود، با چیزی که همان لحظه می‌توانستند بدانند.</i>
fault-revoke = { $card } از خال زمینه نبود، و دور سوخت.
fault-into-a-cut = معلوم بود حریف خالِ { $card } را ندارد و شاید ببُرد.
fault-missed-partners-cut = یار آن خال را نداشت و شاید می‌برید.
fault-missed-master = کسی از آن خال بالاترش را نداشت.
fault-needless-trump = حریف دیگر حکمی نداشت که بشود کشید.
fault-trumps-not-drawn = وقتی حکم بیش از سهم آدم است، حکم‌کشی می‌ارزد.
fault-exposed = هنوز ممکن بود از همان خال روی { $card } بزنند.
fault-won-dearly = دست را ارزان‌تر می‌گرفت.
fault-too-low = ورق‌های کمتری می‌توانست رویش بیاید.
fault-overtook = یار سر بود.
fault-left-to-partner = یار سر بود، ولی هنوز می‌شد رویش زد.
fault-missed-trick = دست را می‌گرفت.
fault-missed-lead = روی ورق حریف می‌آمد.
fault-threw-trump = { $card } حکم بود و خرج دستی شد که نمی‌گرفت.
fault-threw-master = { $card } سرِ خالش بود.
fault-threw-high = هیچ‌کدام دست را نمی‌گرفت، پس پایین‌تر را باید داد.
fault-call-shorter = در پنج ورق اول، خال بلندتری بود.
fault-call-weaker = ورق‌هایش بالاتر بود.
fault-call-no-trump = پنج ورق اول با آن ترتیب بیشتر می‌ارزید.
fault-call-a-suit = پنج ورق اول با یک خالِ حکم بیشتر می‌ارزید.
cost-kept = اگر { $card } می‌ماند، بعداً شانس بیشتری برای دست گرفتن داشت.
cost-now = با آن شانس گرفتن همین دست بیشتر بود.
cost-another = بعد از آن، { $taker } شانس بیشتری برای دست گرفتن داشت.
cost-partner = بعد از آن، یار شانس بیشتری داشت که با { $suit } دست بگیرد.
cost-sum = در پخش‌هایی که امتحان کردم، از { $card } بهتر جواب داد.

luck-usual = 🎲 ورق‌ها معمولی آمد: { $had }.
luck-unusual = 🎲 ورق‌ها یک‌طرفه آمد: { $had }.
luck-dealt = { $figures } به { $names } رسید
luck-drawn = { $figures } زیر دست { $names } آمد
luck-figures = { $aces } آس از { $all_aces }{ $all_trumps ->
    [0] {""}
   *[other] {" "}و { $trumps } حکم از { $all_trumps }
}

## Lessons: each has a title, a task and a reply to a wrong answer for each step, and a last word

lessons-basics = حکم در پنج دقیقه
lessons-tips = نکته‌ها
lessons-basics-at = درس { $number } از { $of }
lessons-tips-at = نکتهٔ { $number } از { $of }
learn-in-private = 🎓 حکم را در پنج دقیقه یاد بگیرید، با بازی در پی‌ویِ من.
lesson-try-again = { $why } دوباره امتحان کنید.
lesson-revoke = این دست با { $suit } شروع شده و شما هم دارید، پس باید همان را بدهید.
lesson-take = دست بگیرید
lesson-take-1 = هر نفر یک ورق می‌اندازد و این می‌شود یک <b>دست</b>. بالاترین ورقِ خالِ اول، اینجا دل، دست را می‌گیرد: آس A، شاه K، بی‌بی Q، سرباز J و بعد عددها. <b>بگیریدش.</b>
lesson-take-1-wrong = این دل از سرباز پایین‌تر است و سرباز دست را می‌گیرد.
lesson-take-done = ✅ شاه شما بالاترین دل بود و دست را گرفت. هر که دست را بگیرد، دست بعد را شروع می‌کند.
lesson-follow = همان خال را بدهید
lesson-follow-1 = اگر خالِ ورق اول را دارید باید همان را بدهید، حتی اگر نگیرید. در این خال چیزی از آس سر نیست. <b>کم‌ارزش‌ترین را بدهید.</b>
lesson-follow-1-wrong = شاه هم به آس می‌بازد. نگهش دارید تا بعداً دست بگیرد.
lesson-follow-done = ✅ خشت دادید و شاهتان ماند، که حالا سرِ خشت است.
lesson-cut = با حکم ببُرید
lesson-cut-1 = یک خال <b>حکم</b> است؛ اینجا پیک. هر حکمی از همهٔ خال‌های دیگر سر است. گشنیز ندارید، پس هر ورقی آزاد است. <b>دست را ارزان بگیرید.</b>
lesson-cut-1-wrong = فقط پیک روی آس گشنیز می‌آید، و کوچک‌ترین پیکتان بس است.
lesson-cut-done = ✅ چهارِ حکم هم از آس سر است. به این می‌گویند بریدن.
lesson-call = حکم کنید
lesson-call-1 = <b>حاکم</b> پنج ورق می‌بیند و حکمِ این دور را تعیین می‌کند. حالا حاکم شمایید. <b>آن خال را بگویید که بیشتر از همه دارید.</b>
lesson-call-1-wrong = بشمارید: از یک خال دیگر چهار تا دارید. حکمِ زیاد از یک حکمِ بالا بهتر است.
lesson-call-done = ✅ بهترین حکم همان خال است که بیشتر از همه دارید. حالا هر نفر ۱۳ ورق می‌گیرد و حاکم شروع می‌کند.
lesson-partner = با یار بازی کنید
lesson-partner-1 = تهمینه، روبه‌روی شما، <b>یار</b> شماست. دست‌های او مال شما هم هست، و الان شاهش سر است. <b>چه می‌اندازید؟</b>
lesson-partner-1-wrong = این دست را یارتان گرفته. آس را برای دست دیگری نگه دارید.
lesson-partner-done = ✅ دست مال تیم شما شد و آس هم برای دست بعد ماند.
lesson-win = دور را ببرید
lesson-win-1 = هر تیمی <b>هفت دست</b> بگیرد دور را می‌برد؛ الان پنج به پنج است. یک حکم کوچک بیرون مانده که شاید آس دلتان را ببُرد. <b>صاحبش را مجبور کنید همین حالا آن را بدهد.</b>
lesson-win-1-wrong = آخرین حکم هنوز می‌تواند این را ببُرد. با حکمِ بالاتر شروع کنید تا مجبور شود آن را بدهد.
lesson-win-2 = آخرین حکمشان رفت و شش دست دارید. <b>هفتمی را بگیرید.</b>
lesson-win-2-wrong = هر خشتی روی سه می‌آید. ورقی دارید که هیچ‌چیز از آن سر نیست.
lesson-win-done = 🎉 با هفت دست، دور را بردید و یک <b>امتیاز</b> گرفتید؛ هفت به هیچ «کُت» است و بیشتر می‌ارزد. بازیِ کامل تا ۷ امتیاز است. حالا حکم بلدید!
lesson-strong-call = خال قوی‌تر را حکم کنید
lesson-strong-call-1 = دو خشت دارید و دو گشنیز. <b>حکم کنید.</b>
lesson-strong-call-1-wrong = بلندترین خال را بگویید، و از دو خالِ هم‌اندازه، آن که آس و شاه دارد.
lesson-strong-call-done = ✅ آس و شاهِ حکم یعنی دو دستِ حتمی.
lesson-draw = زود حکم‌کشی کنید
lesson-draw-1 = از ۱۳ حکم، هشت تا دست شماست، با سه تای بالا. <b>حکم‌های بقیه را بکشید.</b>
lesson-draw-1-wrong = با حکمی بیایید که نمی‌بازد. بقیه مجبورند حکم بدهند.
lesson-draw-done = ✅ سه تا از پنج حکمِ بیرون یک‌جا رفت. به‌زودی کسی نمی‌تواند ورق‌هایتان را ببُرد.
lesson-aces = آس‌ها را زود بازی کنید
lesson-aces-1 = شش خشت دارید، پس بقیه کم دارند و به‌زودی می‌توانند ببُرند. <b>آسی را بازی کنید که نمی‌تواند صبر کند.</b>
lesson-aces-1-wrong = این‌طور آس خشتتان می‌ماند و بعداً شاید بریده شود.
lesson-aces-done = ✅ هنوز همه خشت داشتند و آس دست گرفت. دیرتر شاید نمی‌گرفت.
lesson-shorten = یک خال را خالی کنید
lesson-shorten-1 = حکم دل است و دل‌هایتان کوچک‌اند؛ فقط با بریدن دست می‌گیرند. برای بریدن باید یک خال را نداشته باشید. <b>یکی را خالی کنید.</b>
lesson-shorten-1-wrong = بعد از این هم از همهٔ خال‌ها دارید. ببینید از کدام خال فقط یک ورق دارید.
lesson-shorten-2 = تنها پیکتان رفت و حالا دوباره پیک آمده‌اند. <b>این دست را بگیرید.</b>
lesson-shorten-2-wrong = فقط دل، که حکم است، روی بی‌بی می‌آید.
lesson-shorten-done = ✅ چون پیک نداشتید، یک حکم کوچک دست گرفت.
lesson-return = خال یار را برگردانید
lesson-return-1 = یارتان دست قبل را با پیک شروع کرد و شاید باز هم پیکِ خوب داشته باشد. <b>کمکش کنید.</b>
lesson-return-1-wrong = یارتان با پیک شروع کرد، یعنی پیک می‌خواهد. همان را برگردانید.
lesson-return-done = ✅ شاه دست او بود. شما هم دیگر پیک ندارید و بعدی را می‌بُرید.
lesson-leave = روی دست یار نزنید
lesson-leave-1 = دل ندارید و می‌توانید ببُرید. ولی ببینید آس مال کیست. <b>چه می‌اندازید؟</b>
lesson-leave-1-wrong = این دست را یارتان گرفته. حکم‌ها و ورق‌های بالا را نگه دارید و یک ورق کوچک رد بدهید.
lesson-leave-done = ✅ دست به‌هرحال مال تیم شما بود، و همهٔ حکم‌هایتان ماند.
lesson-weak = خال ضعیف حاکم را پیدا کنید
lesson-weak-1 = دست قبل را با ۱۰ خشت گرفتید. زال، که حاکم است، بعد از شما بازی کرد و رویش نزد. <b>از نقطه‌ضعفش بیایید.</b>
lesson-weak-1-wrong = از ورق‌های زال در این خال خبر ندارید. همان خال را بیایید که در آن روی ۱۰ شما نزد.
lesson-weak-done = ✅ خشت‌های بالا دست یارتان بود و حاکم مجبور شد خشت بدهد.
lesson-count = دست‌ها را بشمارید
lesson-count-1 = حریف شش دست دارد و با یکی دیگر دور را می‌برد. <b>الان وقتِ نگه داشتن بهترین ورق است؟</b>
lesson-count-1-wrong = حریف دست هفتم را می‌گیرد و دور تمام می‌شود، با آسی که روی دستتان مانده.
lesson-count-done = ✅ شش به شش، و دست آخر را شما شروع می‌کنید. سر شش دست، هر دست سرنوشت‌ساز است.

## Daily deals

daily-title = 📅 <b>چالش امروز</b>، { $date }
daily-about = امروز همه همین چهار دور را بازی می‌کنند؛ یک بار و بی‌عجله. با همین ورق‌ها بیشتر از بقیه دست بگیرید. در تساوی، آن که دقیق‌تر بازی کرده جلوتر است.
daily-deal = دور { $number } از { $of }
daily-you-won = 🎉 <b>۷ به { $fewer } بردید</b>
daily-you-lost = <b>۷ به { $fewer } باختید</b>
daily-par-won = ربات حرفه‌ای با ورق‌های شما ۷ به { $fewer } برد.
daily-par-lost = ربات حرفه‌ای با ورق‌های شما ۷ به { $fewer } باخت.
daily-result-won = ۷ به { $fewer } برد
daily-own-won = ۷ به { $fewer } بردید
daily-result-lost = ۷ به { $fewer } باخت
daily-own-lost = ۷ به { $fewer } باختید
daily-result-same = دقیق‌تر بود
daily-score = نمرهٔ این دور فعلاً <b>{ $score } درصد</b> است، در برابر ربات حرفه‌ای{ $count ->
    [0] {""}
   *[other] {" "}و { $count } نفر دیگر
}.
daily-tie = در تساوی، دقت حساب می‌شود؛ دقت ربات { $accuracy } درصد بود.
daily-scoring = دارم نمره‌تان را حساب می‌کنم…
daily-unfinished = روز تمام شد و این دور ناتمام ماند.
daily-so-far = بعد از { $done } دور از ۴، نمره: <b>{ $score } درصد</b>
daily-total = نمرهٔ امروز: <b>{ $score } درصد</b>
daily-yesterday = دیروز: { $score } درصد
daily-streak = 🔥 روزهای پیاپی: { $count }
daily-try = { $square } دور { $number }: { $result }، نمره { $score }
daily-unbeaten = کسی بهتر از این بازی نکرده.
daily-parted = دست { $trick }: شما { $own } انداختید؛ { $who } { $other } انداخت و { $result }.
daily-parted-calling = شما { $own } حکم کردید؛ { $who } { $other } حکم کرد و { $result }.
daily-the-expert = ربات حرفه‌ای
daily-the-best = بهترین بازیکن
daily-time-left = مهلت امروز: { $time }
daily-next-in = ورق‌های تازه تا { $time } دیگر
daily-reminded = 🔔 اگر تمام نکرده باشید، کمی بعد از { $time } به وقت { $zone } یادآوری می‌کنم.
daily-reminder = 📅 چالش امروز منتظر شماست.
daily-share = چالش حکم، { $date }: { $squares } { $score } درصد
daily-place = { $place }. { $name }، { $score } درصد
daily-place-so-far = { $place }. { $name }، { $score } درصد بعد از { $done } دور
daily-nobody-yet = امروز هنوز کسی از اینجا بازی نکرده.
daily-for-a-group = <i>چهار دور با ورق‌های یکسان برای همه، در پی‌وی. هر که اینجا «بازی» را بزند یا /daily بفرستد به این فهرست می‌آید.</i>

## Scores and records

score-title = <b>امتیازها</b>
score-hand = { $number }. { $won }
score-tricks = دست‌ها: { $tricks }
score-hakem = حاکم { $name } بود، حکم { $trump }
score-kot = کُت
score-hakem-kot = حاکم‌کُت
score-bam = بام
score-revoke = خال ندادن
score-conceded = تسلیم
score-tie = مساوی‌ها خنثی شدند
score-taken-back = ورق پس گرفته شد
score-in-play = دست‌های دور { $number }: { $tricks }
score-totals = <b>بازی‌های اینجا: { $count }</b>
no-results = اینجا هنوز بازی‌ای تمام نشده.
no-results-private = هنوز بازی‌ای در پی‌وی تمام نشده. بازی‌های هر گروه در همان گروه است. جمع همهٔ بازی‌هایتان: /stats
stats-here = 📊 <b>{ $name }</b> در این گفت‌وگو
stats-everywhere = 📊 <b>{ $name }</b> سر همهٔ میزها
stats =
    همهٔ بازی‌ها: { $wins } برد از { $matches }
    ول کردن میز: { $walk_outs } بار
    دورها: { $hands_won } برد از { $hands }
    در حاکمی: { $hakem_won } برد از { $hakem_hands }
    کُت: { $kots_for } بار کرده، { $kots_against } بار شده
stats-accuracy = 🎓 دقت: { $accuracy } درصد در { $count ->
    [1] آخرین دورِ بررسی‌شده
   *[other] { $count } دورِ بررسی‌شدهٔ اخیر
}
stats-accuracy-up = ↗ بهتر از دورهای قبلش، که { $before } درصد بود
stats-accuracy-down = ↘ کمتر از دورهای قبلش، که { $before } درصد بود
stats-accuracy-level = مثل دورهای قبلش
stats-rated = بازی‌های ریتینگ‌دار: { $wins } برد از { $matches }
stats-rating = ریتینگ: { $rating }
stats-partner = بهترین یار: { $name }، { $wins } برد از { $matches }
stats-none = { $name } هنوز اینجا بازی‌ای را تمام نکرده.
stats-nowhere = { $name } هنوز بازی‌ای را تمام نکرده.
top-all = 🏆 <b>رده‌بندی</b> از اول تا حالا
top-week = 🏆 <b>رده‌بندی</b> این هفته
top-tonight = 🏆 <b>رده‌بندی</b> امشب
top-all-pairs = 🏆 <b>بهترین یارها</b> از اول تا حالا
top-week-pairs = 🏆 <b>بهترین یارهای</b> این هفته
top-tonight-pairs = 🏆 <b>بهترین یارهای</b> امشب
top-line-wins = { $place }. { $name }، { $wins } برد از { $matches }
top-unranked = { $name } هنوز در این فهرست نیست.
top-none-yet = در این مدت هنوز کسی رتبه نگرفته. بازی وقتی حساب می‌شود که بدون ربات و بدون راهنمایی شروع شود.
top-usage = /top را تنها بفرستید، یا بعدش «امشب»، «هفته» یا «کل» بنویسید، و اگر خواستید «یارها» یا شمارهٔ صفحه؛ مثل «هفته یارها».
champion = 🏆 <b>قهرمان هفتهٔ پیش</b>: { $names }، { $wins } برد از { $matches }
champions = 🏆 <b>قهرمان‌های مشترک هفتهٔ پیش</b>: { $names }، هر کدام { $wins } برد از { $matches }
champion-pair = 🤝 بهترین یارها: { $names }، { $wins } برد از { $matches }
top-line = { $place }. { $name }، ریتینگ { $rating }، { $wins } برد از { $matches }
top-none = هنوز کسی رتبه ندارد. بازی وقتی حساب می‌شود که بدون ربات و بدون راهنمایی شروع شود.
top-counts = <i>فقط بازی‌های ریتینگ‌دار: بدون ربات و بدون راهنمایی</i>
top-old = 📚 <b>لیگ { $number }</b>، تا { $date }
rivals-title = 🤝 <b>کارنامهٔ شما با هر حریف</b>
rivals-counts = <i>همهٔ بازی‌هایتان در همه‌جا، با ریتینگ یا بدون آن</i>
rivals-line = { $name }: { $wins } برد از { $matches }
rivals-none = هنوز با دوستی بازی‌ای را تمام نکرده‌اید. /newgame بفرستید و «دعوت» را بزنید.
match-unreadable = ⚠️ بازی { $number } خوانده نمی‌شود و اینجا نیامده.
history-title = 📜 <b>بازی‌های اخیر</b>
history-in-play = همین بازی
history-pick = کدام دور را مرور کنیم؟
history-deal = <b>دور { $number }</b>، حکم { $trump }، پخش ورق
history-trick = <b>دور { $number }</b>، حکم { $trump }، دست { $trick } از { $tricks }
picture-hand = دور { $number }، تا { $points }
picture-trump = حکم
picture-tricks = دست
picture-marks = امتیاز
picture-last = دست قبل
picture-sheet = حکم تا { $points }

## Rules and help

rules-title = 📖 <b>حکم را چطور بازی می‌کنند</b>
rules-players-2 = هر نفر پنج ورق می‌گیرد. حاکم حکم می‌کند و سه ورق می‌سوزاند، حریف دو ورق. بعد به نوبت می‌کشید: ورق رو را برمی‌دارید و بعدی می‌سوزد، یا آن را می‌سوزانید و بعدی را برمی‌دارید، تا هر دو ۱۳ ورق داشته باشید.
rules-players-3 = هر کس برای خودش، با ۱۷ ورق؛ دولوی گشنیز بیرون است.
rules-three-tie = اگر دست‌ها ۶ و ۶ و ۵ شود، امتیاز مال کسی است که ۵ دست دارد.
rules-players-4 = دو به دو، یارها روبه‌روی هم، هر نفر ۱۳ ورق.
rules-players-6 = سه به سه، هر نفر ۱۳ ورق، از دو دسته ورق بدون ۲ و ۳ و ۴ و دو تا از ۵ها. از دو ورق یکسان، اولی سر است.
rules-trick =
    هر کس به نوبت یک ورق می‌اندازد. این ورق‌ها با هم یک <b>دست</b> است.
    باید <b>خال بدهید</b>: اگر از خالِ ورق اول دارید، همان را بیندازید. اگر ندارید، هر ورقی خواستید.
    بالاترین ورق آن خال دست را می‌گیرد و صاحبش دست بعد را شروع می‌کند. آس از همه سر است؛ بعد شاه، بی‌بی، سرباز و از ۱۰ تا ۲.
rules-trump =
    یکی از خال‌ها <b>حکم</b> است. هر ورقِ حکم از همهٔ ورق‌های خال‌های دیگر سر است.
    <b>حاکم</b> با دیدن پنج ورق حکم را انتخاب می‌کند و اول بازی می‌کند. اولین آس حاکم را معلوم می‌کند و او تا دوری را نباخته حاکم می‌ماند.
rules-marks =
    هر که زودتر ۷ دست بگیرد آن <b>دور</b> را برده و یک <b>امتیاز</b> می‌گیرد. بعد دوباره ورق می‌دهیم. هر که زودتر به { $points } برسد بازی را برده.
    گرفتن هفت دست اول کُت است: ۲ امتیاز، و اگر حاکم‌کُت باشد ۳ امتیاز.
rules-fair = برای هر دور همهٔ ورق‌ها با عددهای تصادفیِ امنِ سرور بُر می‌خورد. ربات فقط ورق‌های خودش و ورق‌های بازی‌شده را می‌بیند.
tips =
    💡 <b>چند نکته برای تازه‌کارها</b>
    • بلندترین خالتان را حکم کنید، به‌خصوص اگر آس و شاهش را دارید.
    • اگر حکمِ تیمتان قوی است، زود حکم‌کشی کنید.
    • آس‌ها را پیش از آنکه بریده شوند بازی کنید.
    • خال کوتاه را خالی کنید تا بتوانید ببُرید.
    • خال یارتان را برگردانید و روی دست او نزنید.
    • در برابر حاکم، از خالی بیایید که در آن ضعیف است.
    • دست‌ها را بشمارید: سر شش دست، هر دست می‌تواند آخری باشد.
welcome-group = 🃏 برای باز کردن میز حکم <b>«میز تازه» را بزنید</b>. جاهای خالی را ربات‌ها پر می‌کنند. راهنما: /help
home =
    🃏 <b>حکم</b>
    با کی بازی می‌کنید؟
home-table-open = یک میز باز دارید. برای بلند شدن: /leave
help-group =
    🃏 <b>حکم</b>
    /newgame را بفرستید و هر که هست «پایه‌ام» را بزند. نوبتتان که شد یکی از ورق‌هایتان را بزنید؛ آن‌ها را فقط خودتان می‌بینید.
help-private =
    🃏 <b>حکم</b>
    /start را بفرستید و بگویید با کی بازی می‌کنید. نوبتتان که شد یک ورق را بزنید. برای دعوتِ هر چتی، آیدی مرا همان‌جا بنویسید.
help-match = وسط بازی
help-alone = تک‌نفره
help-seats = نشستن سر میز
help-records = کارنامه و رده‌بندی
help-settings = تنظیمات
help-line = { $command } – { $does }
help-admin = لازم نیست مدیر باشم. ولی اگر باشم، می‌فهمم کی ورق‌هایتان زیر پیام‌ها مانده و خودم می‌آورمشان پایین.
privacy =
    🔒 <b>آنچه نگه می‌دارم</b>
    از بازیکن‌ها، داورها و کسانی که یار انتخاب شده‌اند: شناسهٔ تلگرام، نام، زبان و تنظیمات شخصی.
    از گفت‌وگوها: شناسه، عنوان و تنظیمات.
    از بازی‌ها: جای هر نفر، همهٔ پخش‌ها و حرکت‌ها، نتیجه، و بررسی‌ها، با دقت هر نفر.
    از چالش روزانه: نتیجه‌ها، روزهای پشت سر هم، درخواست یادآوری، و گروه‌هایی که به فهرستشان آمده‌اید. آن گروه‌ها نمرهٔ روزتان را می‌بینند.
    از جام‌ها: چه کسی با چه یاری ثبت‌نام کرد، نتیجه‌ها و رتبه‌ها، و کارهای داور. گروهِ همان جام این‌ها را می‌بیند.
    از بازی آنلاین: اسم کوچک یا مستعارتان، که غریبه‌ها فقط همان را می‌بینند، ریتینگتان، کسانی که از آن‌ها دوری می‌کنید، و تا یک روز میزهایی که سرشان نشسته‌اید یا رهایشان کرده‌اید.
    برای مدیر ربات، تا ۹۰ روز: نظرها و گزارش‌هایتان، گزارش‌هایی که از شما شده، و روزهایی که بازی کرده‌اید. او نام‌ها و شناسه‌های هر گزارش را می‌بیند، و بازی‌های آنلاینِ تمام‌شده را هم.
    از دعوت در چت‌های دیگر: اینکه کدام پیام است، تا یک روز بعد از تمام شدن میزش. آن چت می‌بیند چه کسانی نشستند و نتیجه چه شد.
    از منتظرها: جایشان در صف، تا ۳ ساعت، و درخواست «خبرم کن»، تا وقتی خبر بدهم.
    هر دستور یا لمس فقط تا انجام شدنش می‌ماند. حرف‌هایتان را نگه نمی‌دارم و هیچ گروهی سابقهٔ گروه دیگر را نمی‌بیند. در پی‌وی، کارنامهٔ خودتان را از همه‌جا می‌بینید.
    /forgetme نام‌ها، شناسه، روزهای پشت سر هم، جایتان در صف و جام‌ها و رده‌بندی، نظرها و گزارش‌ها و فهرست دوری‌تان، و یادآوری‌ها را پاک می‌کند. رمزی که از شناسه‌تان ساخته شده برای محرومیت، مسدودی، گزارشی که از شما شده، بازی‌های آنلاینِ یک روز اخیر و دوریِ دیگران از شما می‌ماند، و تا نیمه‌شب برای دورهایی که از چالش بازی کرده‌اید. ممکن است نامتان در نسخه‌های پشتیبانِ مدیر ربات بیشتر بماند.

## The Mini App

app-lobby-title = { $players } نفره، تا { $points }
app-vote-hand = 🏳 تسلیم در این دور؟ { $have } نفر از { $need } نفر
app-vote-match = 🏳 تسلیم در کل بازی؟ { $have } نفر از { $need } نفر
app-held = ⏳ { $name }
app-held-partner = ⏳ رزرو
app-queued = نفر { $place } صف هستید.
app-history-won = 🏆 برد { $score }
app-history-lost = باخت { $score }
app-history-left = رها کردید، { $score }
app-history-void = ⚖️ باطل، { $score }
app-history-how = بازی را باز کنید؛ هر دور را از برگهٔ امتیاز می‌شود مرور کرد.
app-no-matches = هنوز بازی‌ای را تمام نکرده‌اید.
app-no-leagues = هر گروهی که در آن بازی‌ای را تمام کنید، لیگش اینجا می‌آید.
app-other-numbers = دونفره، سه‌نفره و شش‌نفره
app-against = {" در برابر "}
app-won-of = { $wins } برد از { $matches }
app-you-won-of = { $wins } برد شما از { $matches }
app-yes = بله: { $deed }
app-ask-match = کل بازی را واگذار می‌کنید؟ باخت حساب می‌شود.
app-ask-hand = این دور را واگذار می‌کنید؟ { $price }
app-ask-leave = از بازی بیرون می‌روید؟ اگر بقیه ادامه بدهند، ربات جایتان می‌نشیند.
app-ask-end = بی‌نتیجه تمام شود؟ اگر کس دیگری سر میز باشد رأی‌گیری می‌شود، مگر ادمین باشید.
app-ask-replace = { $name } بلند شود؟ رأی‌گیری می‌شود، مگر ادمین باشید.
app-vote-for-end = رأی می‌دهید که بی‌نتیجه تمام شود؟
app-vote-for-replace = رأی می‌دهید که { $name } بلند شود؟
app-feat-kot = کُت!
app-feat-hakem-kot = حاکم‌کُت!
app-feat-bam = بام!
app-taken-back = این دور دیگر در کارنامه حساب نمی‌شود.
app-take-a-seat = برای بازی، روی یک جای خالی بزنید.
app-sealed = هر دورِ چالش را فقط بازیکن خودش می‌بیند.
app-tap-twice = روی ورق دو بار بزنید
app-away = 💤 نبودید و ربات جایتان نشست.
app-rematch = منتظر یک بازی دیگر: { $names }
app-paused = ⏸ بازی را نگه داشتیم.
app-side-0 = آبی
app-side-1 = قرمز
app-join-side = پایه‌ام، تیم { $side }
app-change-side = می‌روم تیم { $side }
app-your-call = شما حاکمید. حکم کنید.
app-your-lead = نوبت شماست؛ بیایید
app-your-follow = نوبت شماست؛ { $suit } بدهید
app-your-free = نوبت شماست؛ هر ورقی می‌خواهید بدهید
app-your-discard = نوبت شماست؛ { $count } ورق بسوزانید
app-your-draw = اگر بردارید بعدی می‌سوزد؛ اگر بسوزانید بعدی را ندیده برمی‌دارید.
app-hand-over = دور { $number } تمام شد.
app-scored = { $count } امتیاز برای { $names }
app-you-won = 🏆 بازی را بردید!
app-match-won = 🏆 برندهٔ بازی: { $names }
app-match-lost = برندهٔ بازی: { $names }
app-open-elsewhere = میز را جاهای زیادی باز کرده‌اید. برای بازی در اینجا دوباره بازش کنید.
app-too-old = میز اینجا باز نشد؛ iOS 14 یا Chrome 80 لازم دارد. همین بازی را می‌توانید با دکمه‌های داخل چت ادامه بدهید.
reaction-well-played = 👏 دستخوش
reaction-thanks = 🙏 دمت گرم
reaction-lucky = 🍀 چه شانسی
reaction-oops = 🙈 تقصیر من بود
reaction-next-time = 💪 جبران می‌کنیم

## The command menu

command-newgame = باز کردن میز
command-table = دوباره نشان دادن میز
command-score = دیدن امتیازها
command-rules = روش بازی
command-next = ایستادن در صف
command-partner = نگه داشتن جای یار
command-tellme = میز بعدی که باز شد خبرم کن
command-pause = توقف بازی
command-resume = ادامهٔ بازی
command-leave = بلند شدن از میز یا رفتن از صف
command-replace = بیرون گذاشتن یک بازیکن از بازی
command-concede = تسلیم در این دور یا کل بازی
command-endgame = تمام کردن بازی
command-stats = کارنامهٔ شما
command-top = رده‌بندی امشب، این هفته و از اول
command-history = مرور دورهای گذشته
command-daily = چالش امروز، با ورق یکسان برای همه
command-learn = آموزش حکم در پنج دقیقه
command-tips = نکته برای تازه‌کارها
command-settings = تنظیمات
command-timezone = ساعت لیگ
command-language = تغییر زبان
command-confirm = پرسیدن پیش از هر ورق
command-privacy = آنچه ذخیره می‌شود
command-forgetme = پاک کردن نام و شناسهٔ من
command-help = راهنما و همهٔ دستورها
command-start = خانه: همهٔ راه‌های بازی
bot-description = با دوستانتان در هر گروهی حکم بازی کنید، یا همین‌جا با ربات‌ها. ورق‌هایتان را فقط خودتان می‌بینید. دونفره، سه‌نفره، چهارنفره یا شش‌نفره. «شروع» را بزنید.
bot-in-short = حکم با دوستان در گروه، یا با ربات‌ها.

## The Mini App's page: plain text, with no selectors

page-boot-title = حکم
page-boot-connecting = در حال باز شدن…
page-boot-reconnecting = ارتباط قطع شد؛ دوباره وصل می‌شویم…
page-comma = {"، "}
page-trump = حکم، تا { $count }
page-trump-in = حکم، { $title }
page-uncalled = هنوز نه
page-you = شما
page-partner = یار شما
page-hakem = حاکم
page-away = غایب
page-to-play = نوبت اوست
page-watching = دارید تماشا می‌کنید.
page-your-cards = ورق‌های شما
page-how = یک بار بزنید تا ورق بلند شود و یک بار دیگر تا بازی شود، یا به بالا پرتش کنید. اگر نوبتتان نباشد، منتظر نوبت می‌ماند. با کیبورد: کلیدهای جهت و Enter.
page-card = { $rank } { $suit }
page-suit-S = پیک
page-suit-H = دل
page-suit-C = گشنیز
page-suit-D = خشت
page-call-sars = سرس
page-call-nars = نرس
page-call-tak-nars = تک‌نرس
page-rank-A = آس
page-rank-K = شاه
page-rank-Q = بی‌بی
page-rank-J = سرباز
page-rank-T = ده
page-rank-9 = نه
page-rank-8 = هشت
page-rank-7 = هفت
page-rank-6 = شش
page-rank-5 = پنج
page-rank-4 = چهار
page-rank-3 = سه
page-rank-2 = دو
page-played = { $name }: { $card }
page-said = { $name }: { $text }
page-took = دست را { $name } گرفت.
page-took-it = گرفت
page-cut = برید
page-seconds = { $count } ثانیه مانده
page-tricks = { $count } دست
page-tricks-of = { $side }: { $count } دست
page-last-trick = دست قبل
page-score = جدول امتیاز
page-hand = دور { $number }
page-gain = +{ $count }
page-total = امتیاز، تا { $points }
page-rules = گزینه‌ها
page-menu = منو
page-close = بستن
page-pin = افزودن به صفحهٔ اصلی گوشی
page-not-chosen = { $card } را الان نمی‌شود بازی کرد.
page-chosen = { $card } در نوبتتان بازی می‌شود، اگر مجاز باشد. برای پس گرفتن رویش بزنید.
page-cancel = بی‌خیال
page-settings = تنظیمات
page-back = برگشت
page-home = خانه
page-review = بررسی
page-review-of = { $hand }، حکم: { $trump }
page-reviewing = در حال بررسی دور…
page-review-fair = فقط انتخاب آدم‌ها سنجیده می‌شود، با چیزی که همان لحظه می‌توانستند بدانند.
page-turn-waits = نوبت شماست: برگشت سر میز
page-see-trick = دیدن این دست
page-deal = پخش ورق
page-trick-of = دست { $trick } از { $count }
page-earlier = قبلی
page-later = بعدی
page-card-played = { $card }، بازی شد
page-card-better = { $card }، ورق بهتر

## Cups

cup-title = 🏆 { $name }
cup-unnamed = جام حکم
cup-knockout = حذفی
cup-same = ورق یکسان
cup-players-4 = با یار
cup-players-2 = تک‌به‌تک
cup-marks = تا { $count }، فینال تا { $final }
cup-hands = هر مرحله { $count } دور
cup-takes = ⏱ با { $count } نفر حدود { $time }
cup-starts = 🕒 شروع: { $date }، ساعت { $time } به وقت { $zone }
cup-about-same = ورق‌های همهٔ میزها یکی است و هرچه از بقیه با همان ورق‌ها بهتر باشید، امتیاز بیشتری می‌برید. برای این کار دست‌کم دو میز لازم است.
cup-entered = 👥 { $count } نفر: { $names }
cup-how-to-enter = <b>برای بازی «ثبت‌نام» را بزنید</b>؛ یارتان با قرعه معلوم می‌شود.
cup-how-to-enter-alone = <b>برای بازی «ثبت‌نام» را بزنید.</b>
cup-round = { $left ->
    [1] فینال
    [2] نیمه‌نهایی
    [4] یک‌چهارم نهایی
   *[other] مرحلهٔ { $number }
}
cup-round-of = مرحلهٔ { $number } از { $of }
cup-heading = <b>{ $name }</b>
cup-tables-left = { $count } میز هنوز تمام نشده
cup-against = مقابل
cup-bye = (استراحت)
cup-out = حذف
cup-part = بخش { $number } از { $of }
cup-no-champion = کسی نماند که قهرمان شود.
cup-was-called-off = جام لغو شد.
cup-lapsed = جام بسته شد: تا وقت شروع نفرات کافی نبود، یا کسی شروعش نکرد.
cup-now-in = ثبت‌نام شدید. در پی‌وی صدایتان می‌کنم.
cup-already-in = قبلاً ثبت‌نام کرده‌اید. انصراف از پی‌وی است.
cup-you-are-in = ✅ <b>ثبت‌نام شدید.</b> برای هر بازی همین‌جا صدایتان می‌کنم.
cup-partner-by-draw = اگر خودتان یار انتخاب نکنید، با قرعه معلوم می‌شود.
cup-your-partner = 🤝 یار شما: { $name }
cup-asks-you = 🤝 { $name } می‌خواهد یارتان باشد.
cup-you-asked = از { $name } پرسیده‌اید. اگر قبول نکند، قرعه تعیین می‌کند.
cup-who = از چه کسی بپرسم؟ یارتان هم که ثبت‌نام کند، اسمش اینجا می‌آید.
cup-reserve-called = شما ذخیره‌اید. <b>«آماده‌ام» را بزنید</b> تا جای یکی از غایب‌ها بازی کنید.
cup-reserve = شما ذخیره‌اید. اگر لازم شدید، ورق‌ها همین‌جا برایتان می‌آید.
cup-admin-begins = جام را مدیر شروع می‌کند.
cup-called = 🔔 نوبتتان شد؟ در پی‌وی «آماده‌ام» را بزنید.
cup-absent = نیامد
cup-stands-in = { $name } جای { $other } بازی می‌کند.
cup-you-have-a-bye = این مرحله استراحت دارید و بالا می‌روید. برای بازی بعدی صدایتان می‌کنم.
cup-unplayed = هر دوری که با غیبت یا رأی داور تمام شد ۱ امتیاز است. <b>{ $points }</b>
cup-too-late = قرعه‌کشی شده، ولی هنوز می‌توانید ذخیره باشید.
cup-you-are-called = 🔔 تا { $count } دقیقه بعد از این پیام <b>«آماده‌ام» را بزنید</b>. اگر از تیمتان کسی نزند، حذف می‌شوید.
cup-you-are-ready = ✅ آماده‌اید. بقیه که بیایند ورق‌ها پخش می‌شود؛ حداکثر تا { $count } دقیقه.
cup-you-are-late = بازی بدون شما شروع شد. تا بیایید، ربات جایتان بازی می‌کند.
cup-you-play = ورق‌ها پخش شد.
cup-you-go-through = 🎉 رفتید مرحلهٔ بعد. برای بازی بعدی صدایتان می‌کنم.
cup-you-lost = از جام حذف شدید. خسته نباشید.
cup-you-forfeited = از تیم شما کسی نبود و حذف شدید.
cup-you-sit-out = این مرحله استراحت دارید و میانگین خودتان را می‌گیرید.
cup-you-wait = میز شما تمام شد. بقیه که تمام کنند، نشان می‌دهم با ورق‌های شما چه کردند.
cup-your-place = رتبهٔ شما: { $place } از { $of }
cup-you-took = <b>دور { $number }: { $points }</b>، شما { $tricks } دست گرفتید و حریف { $against } دست. با ورق شما، بقیه { $others } دست گرفتند و حریفشان { $theirs } دست.
cup-you-took-alone = <b>دور { $number }: { $points }</b>، شما { $tricks } دست گرفتید و حریف { $against } دست. میز دیگری آن را بازی نکرد.
cup-which-deal = یک دور را انتخاب کنید تا بازی همهٔ میزها را ببینید.
cup-hakems-sides = تیم حاکمِ هر میز. برای دیدن ورق‌ها و بازی هر کدام، رویش بزنید.
cup-table-took = { $names }: حکم { $trump }، { $tricks } دست در برابر { $against }
cup-deal-unplayed = هیچ میزی این دور را تا آخر بازی نکرد.
cup-which-table = کدام میز؟
cup-no-tables = الان بازی‌ای در جریان نیست.
cup-options = ⚙ تنظیمات این جام
cup-naming = برای نام‌گذاری، در گروه { $command } و بعدش نام را بفرستید.
cup-when = می‌تواند سر یکی از این ساعت‌ها ({ $zone }) خودش شروع شود. برای ساعتی دیگر، در گروه { $command } را بفرستید.
option-long_final = فینال بلندتر
cup-referee = یک بازی را انتخاب کنید. هر کاری بکنید با نامتان اعلام می‌شود.
cup-not-ready = هنوز نیامده: { $names }
cup-which-reserve = کدام ذخیره جای { $name } بیاید؟
cup-done = ✓ انجام شد.
cup-sure-withdraw = از جام انصراف می‌دهید؟ بعد از قرعه‌کشی برگشت ندارد، و تیمی که کسی از آن نماند بازی را می‌بازد.
cup-sure-off = کل جام لغو شود؟ برگشت ندارد.
cup-sure-award = این بازی به سود { $one } تمام شود؟ اگر در جریان باشد قطع می‌شود.
cup-sure-replay = دو تیم دوباره صدا زده شوند؟ بازی قطع می‌شود و از نو شروع می‌شود. در ورق یکسان، فقط دورهای باقی‌مانده را بازی می‌کنند.
cup-sure-swap = { $other } تا آخر جام جای { $one } بیاید؟
cup-ruled-off = ⚖️ { $referee } جام را لغو کرد.
cup-ruled-time = ⚖️ { $referee } به بازی { $one } با { $other } وقت بیشتری داد.
cup-ruled-award = ⚖️ { $referee } بازی را به سود { $one } و به زیان { $other } تمام کرد.
cup-ruled-replay = ⚖️ { $referee } گفت بازی { $one } با { $other } تکرار شود.
cup-ruled-swap = ⚖️ { $referee } در جام، { $other } را جای { $one } گذاشت.
deal-over = <b>دور { $number } از { $of } تمام شد</b>
deal-next-is-coming = دور بعد دارد می‌آید.
deal-was-the-last = این دور آخرِ این مرحله بود.
deal-stopped = این دور نیمه‌کاره ماند.
hurried = ⏱ این میز عقب است؛ هر نوبت { $count } ثانیه.
stats-cups = 🏆 قهرمانی در جام: { $count }
command-cup = جام برای گروه
button-to-event = 🏆 رفتن به جام
button-cup-enter = ثبت‌نام
button-cup-partner = 🤝 با یار خودم
button-cup-begin = شروع جام
button-cup-ready = آماده‌ام
button-cup-reserve = ثبت‌نام برای ذخیره
button-cup-choose = 🤝 انتخاب یار
button-cup-accept = قبول: { $name }
button-cup-part = جدا شویم
button-cup-look-again = ↻ تازه کن
button-cup-withdraw = انصراف
button-cup-table = میز من
button-cup-watch = تماشا
button-cup-bracket = نمودار
button-cup-standings = جدول
button-cup-deals = مقایسهٔ دورها
button-cup-deal = دور { $number }
button-cup-points = تا { $count }
button-cup-hands = { $count } دور
button-cup-when = 🕒 زمان شروع
button-cup-by-hand = هر وقت مدیر گفت
button-cup-off = لغو جام
button-cup-time = ⏱ { $count } دقیقهٔ دیگر
button-cup-award = برنده: { $name }
button-cup-replay = تکرار بازی
button-cup-sure-withdraw = بله، انصراف
button-cup-sure-off = بله، لغو شود
button-cup-sure-award = بله، تمام شود
button-cup-sure-replay = بله، تکرار شود
button-cup-sure-swap = بله، عوض شود
refused-cups-in-groups = الان در هیچ جامی نیستید. مدیر هر گروه می‌تواند با /cup یکی باز کند.
refused-no-such-cup = چنین جامی نمی‌شناسم.
refused-one-cup = این گروه یک جام در جریان دارد و هم‌زمان فقط یکی می‌شود.
refused-cup-admins = باز کردن، شروع و داوری جام با مدیرهای گروه است.
refused-cup-members = این جام برای اعضای گروه است. اگر عضوید، از پیام جام در خود گروه بیایید.
refused-cup-entering = جام هنوز شروع نشده.
refused-cup-playing = جام شروع شده و دیگر نمی‌شود.
refused-cup-finished = آن جام تمام شده.
refused-cup-called-off = آن جام لغو شد.
refused-cup-full = جام { $most } نفر دارد و پر است.
refused-cup-left = شما دیگر در این جام نیستید.
refused-cup-not-entered = در این جام ثبت‌نام نکرده‌اید.
refused-cup-not-free = یکی از شما دو نفر یار دارد یا انصراف داده.
refused-cup-asked-enough = از { $most } نفر می‌توانید بپرسید، هر کدام یک بار. آن‌ها هنوز می‌توانند از شما بپرسند.
refused-cup-not-called = الان بازی‌ای منتظر آماده شدن شما نیست.
refused-cup-too-few = برای شروع دست‌کم { $count } نفر لازم است.
refused-cup-time-passed = آن ساعت گذشته. ساعت دیرتری انتخاب کنید.
refused-cup-no-such-time = چنین ساعتی نداریم. مثلاً بنویسید 21:30.
refused-cup-name-too-long = نام جام حداکثر { $most } حرف می‌تواند باشد.
refused-cup-moved-on = جام جلو رفته و این دیگر نمی‌شود.
refused-cup-round-on = این را وقتی نشان می‌دهم که همهٔ میزها مرحله را بازی کرده باشند.
refused-not-in-a-cup = میز جام توقف و رأی‌گیری ندارد. برای انصراف یا داوری /cup را بفرستید.
refused-not-in-this-match = در جام، جای شما سر این میز نیست.
refused-every-trick-counts = اینجا هر دست امتیاز دارد، پس دور تا آخر بازی می‌شود.

## Playing with strangers

button-play-now = 🌍 بازی آنلاین
button-as-a-pair = 🤝 با یار خودم
button-ask-a-partner = 💌 دعوت از یار
button-play-at-once = ▶ همین دور را بازی می‌کنم
button-players = 🚩 دوری یا گزارش
button-avoid = 🚫 دوری از { $name }
button-meet = ↩ آشتی با { $name }
button-report = 🚩 گزارش { $name }
button-ladder = 🏅 رده‌بندی آنلاین
button-nickname = 🏷 انتخاب اسم مستعار
button-avoid-nobody = ↩ آشتی با همه
command-nickname = اسم شما برای غریبه‌ها
pool-joined = دنبال میز می‌گردم…
pool-looking = 🔎 دنبال بازیکن می‌گردم. تا { $count } ثانیهٔ دیگر جاهای خالی را ربات پر می‌کند. بعد یارکشی با قرعه است، و دوتایی‌ها با هم می‌مانند.
hand-joining = 🪑 از دور بعد بازی می‌کنید.
news-joining = 🪑 { $name } از دور بعد می‌آید. تا آن موقع ربات جایش بازی می‌کند.
gives-way = 🐢 سرم شلوغ است و میزهای گروه‌ها مقدم‌اند؛ شاید ورق‌هایتان دیر برسد. تا نرسد، وقتتان حساب نمی‌شود.
pair-how = لینکتان را برای یک دوست بفرستید و همین دور و بر بمانید. تا بازش کند، یار هم می‌شوید و با هر که آمد بازی می‌کنید. لینک ۱۰ دقیقه اعتبار دارد.
pair-text = بیا یار هم بشویم و با غریبه‌ها حکم بزنیم.
ladder-counts = بازی‌های آنلاینی که با چهار آدم شروع شده‌اند.
ladder-empty = هنوز کسی رتبه ندارد.
known-as = غریبه‌ها شما را با اسم { $name } می‌بینند.
known-by-name = غریبه‌ها فقط اسم کوچکتان را می‌بینند.
no-alias = بی‌نام
avoiding = از { $count } بازیکن دوری می‌کنید.
players-how = با کسی که از او دوری کنید سر یک میز نمی‌نشینید. گزارش همراه همین بازی به مدیر ربات می‌رسد. خود بازیکن از هیچ‌کدام خبردار نمی‌شود.
player-avoided = 🚫 از { $name } دوری می‌کنید.
player-reported = 🚩 { $name } را گزارش کردید.
nickname-ask = 🏷 اسمی را که غریبه‌ها باید ببینند بفرستید، حداکثر { $most } حرف. برای برگشتن به اسم کوچکتان بفرستید: -
refused-no-pool = بازی آنلاین در این ربات خاموش است.
refused-not-among-strangers = بازی با غریبه‌ها توقف و رأی‌گیری ندارد. می‌توانید بلند شوید، یا بعد از بازی از کسی دوری کنید یا گزارشش کنید.
refused-walked-out = چند بازی را نیمه‌کاره رها کرده‌اید. { $minutes } دقیقهٔ دیگر می‌توانید دوباره با غریبه‌ها بازی کنید.
refused-partner-walked-out = دوستتان چند بازی را نیمه‌کاره رها کرده و { $minutes } دقیقهٔ دیگر می‌تواند با غریبه‌ها بازی کند.
refused-partner-playing = دوستتان الان سر میز دیگری است. بعدش از او لینک تازه بخواهید.
refused-pair-link-gone = این لینک استفاده شده یا بیش از ۱۰ دقیقه از آن گذشته. از دوستتان لینک تازه بخواهید.
refused-own-pair-link = این لینک برای دوستتان است. تا بازش کند، هر دو سر میز می‌نشینید.
refused-too-many-avoided = از { $most } بازیکن دوری می‌کنید و بیشتر نمی‌شود. فهرست را در کارنامه، بخش رده‌بندی آنلاین، می‌توانید خالی کنید.
refused-nobody-met = دوری و گزارش برای کسانی است که با آن‌ها بازی کرده‌اید، تا یک روز بعد از بلند شدن از سر میز.
refused-nickname-later = اسمتان را وقتی از سر این میز بلند شدید می‌توانید عوض کنید.
refused-bad-nickname = اسم مستعار باید دیده شود و نمی‌تواند آیدی، نشانی یا شمارهٔ بلند داشته باشد. یکی دیگر بفرستید.
refused-too-long = این { $length } حرف است و حداکثر { $most } حرف می‌شود. کوتاه‌ترش را بفرستید.
refused-groups-first = الان جای پیام بیشتری ندارم و میزهای گروه‌ها مقدم‌اند. یک دقیقهٔ دیگر دوباره بزنید.
refused-groups-first-app = الان جای پیام بیشتری ندارم و میزهای گروه‌ها مقدم‌اند. بازی آنلاین در مینی‌اپ، کنار کادر پیام، برقرار است.

## Invitations in any chat

inline-offer = 🃏 دعوت این چت به حکم
inline-title = 🃏 <b>کی پایهٔ حکم است؟</b>
inline-how = <b>برای نشستن «پایه‌ام» را بزنید.</b> ورق‌هایتان به پی‌وی خودتان با ربات می‌آید.

## Feedback, and the operator's desk

button-feedback = 📝 نظر شما
command-feedback = پیام به مدیر ربات
feedback-ask = 📝 چه حرفی با مدیر ربات دارید؟ در یک پیام بفرستید، حداکثر { $most } حرف. نام و شناسه‌تان را هم می‌بیند.
feedback-sent = ممنون. به دست مدیر ربات رسید.
notice-ask = 📣 متن اطلاعیه را بفرستید، حداکثر { $most } حرف. در خانه و سر میزهای شروع‌نشده دیده می‌شود.
chart-people = آدم‌ها؛ پررنگ یعنی برگشته‌ها
chart-groups = گروه‌ها
chart-matches = بازی‌ها
desk-title = 🛠 <b>میز مدیر</b>
desk-today =
    امروز { $people } نفر، که { $came_back } نفرشان قبلاً هم آمده بودند
    گروه‌ها: { $groups }، بازی‌ها: { $matches }
desk-health =
    در جریان: { $matches }، در انتظار شروع: { $lobbies }
    مصرف سهمیهٔ تلگرام: { $budget }٪
    خطاها از زمان روشن شدن: تلگرام { $failed_calls }، پایگاه داده { $failed_queries }
desk-draining = ⏸ تا اجازه ندهید میز تازه‌ای باز نمی‌شود، حتی بعد از راه‌اندازی دوباره.
desk-no-letters = گزارش یا نظری در انتظار نیست.
desk-from = 📬 از { $name }
desk-report = 🚩 گزارشِ { $name }، که با اسم { $alias } بازی کرد. همهٔ گزارش‌های او: { $count }
desk-groups = تازه‌ترین گروه‌ها. برای مسدود کردن، یکی را بزنید.
desk-no-groups = جز مسدودشده‌ها، هنوز گروهی مرا اضافه نکرده.
desk-sure = { $group } مسدود شود؟ میزها و جامش همین حالا بسته می‌شود و میز تازه هم نمی‌تواند باز کند.
desk-blocked = مسدودشده‌ها. برای آزاد کردن، یکی را بزنید.
desk-nobody-blocked = کسی مسدود نیست.
desk-which-id = شناسهٔ تلگرام یک نفر را بفرستید، یا شناسهٔ یک گروه را با علامت منفی‌اش.
button-desk-letters = 📬 گزارش‌ها و نظرها: { $count }
button-desk-groups = 👥 گروه‌ها
button-desk-blocked = ⛔ مسدودها
button-desk-notice = 📣 اطلاعیه
button-desk-no-notice = حذف اطلاعیه
button-desk-drain = ⏸ میز تازه باز نشود
button-desk-open = ▶ میز تازه باز شود
button-desk-match = 📜 دیدن بازی
button-desk-block-reported = ⛔ مسدودی متهم
button-desk-block-sender = ⛔ فرستنده را مسدود کن
button-desk-block-group = ⛔ بله، گروه مسدود شود
button-desk-later = بعداً
button-desk-by-id = ⛔ مسدود کردن با شناسه
refused-private-only = این کار فقط در پی‌وی من می‌شود.
refused-enough-letters = در یک روز گذشته { $most } تا از این‌ها فرستاده‌اید و بیشتر نمی‌شود. فردا دوباره بفرستید.
refused-blocked = مدیر این ربات شما را مسدود کرده است.
refused-group-blocked = مدیر این ربات این گروه را مسدود کرده است.
refused-draining = قرار است به‌روز شوم و فعلاً میز تازه باز نمی‌کنم. بازی‌های در جریان ادامه دارند. کمی بعد دوباره بزنید.
refused-not-an-id = این شناسهٔ تلگرام نیست. شناسه یک عدد است، و مال گروه‌ها با منفی شروع می‌شود.
refused-unknown-id = کسی یا گروهی با این شناسه از ربات استفاده نکرده است.
refused-not-blocked = مسدود نیست.
refused-an-owner = مدیر ربات را نمی‌شود مسدود کرد.
