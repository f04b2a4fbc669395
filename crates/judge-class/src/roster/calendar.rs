//! The words that a date may have, in lower case and without accents.
//!
//! The languages are English, German, French, Spanish, Italian, Portuguese, Dutch, Swedish, Danish, Norwegian,
//! Bulgarian and Russian, and Chinese, Japanese and Korean, whose months are numbers.

const MONTHS: [&str; 12] = [
    "january januar janner janvier enero gennaio janeiro januari януари январь января",
    "february februar fevrier febrero febbraio fevereiro februari февруари февраль февраля",
    "march marz mrz mars marzo marco maart mrt marts март марта",
    "april avril abril aprile април апрель апреля",
    "may mai mayo maggio maio mei maj маи мая",
    "june juni juin junio giugno junho юни июнь июня",
    "july juli juillet julio luglio julho юли июль июля",
    "august aout agosto augustus augusti август августа",
    "september septembre septiembre setiembre settembre setembro септември сентябрь сентября",
    "october oktober octobre octubre ottobre outubro октомври октябрь октября",
    "november novembre noviembre novembro ноември ноябрь ноября",
    "december dezember decembre diciembre dicembre dezembro desember декември декабрь декабря",
];

/// From Monday.
const WEEKDAYS: [&str; 7] = [
    "monday montag lundi lunes lunedi segunda maandag mandag понеделник понедельник пн 星期一 月曜日 월요일",
    "tuesday dienstag mardi martes martedi terca dinsdag tisdag tirsdag вторник 星期二 火曜日 화요일",
    "wednesday mittwoch mercredi miercoles mercoledi quarta woensdag onsdag сряда среда 星期三 水曜日 수요일",
    "thursday donnerstag jeudi jueves giovedi quinta donderdag torsdag четвъртък четверг чт 星期四 木曜日 목요일",
    "friday freitag vendredi viernes venerdi sexta vrijdag fredag петък пятница пт 星期五 金曜日 금요일",
    "saturday samstag sonnabend samedi sabado sabato zaterdag lordag lørdag събота суббота сб 星期六 土曜日 토요일",
    "sunday sonntag dimanche domingo domenica zondag sondag søndag неделя воскресенье вс 星期日 星期天 日曜日 일요일",
];

/// Words that join the parts of a date and add nothing to it.
const FILLERS: &str = "t at on of the st nd rd th um uhr den le er a de del la las as alle ore feira om uur kl h \
    г год года ч в 年 月 日 년 월 일";

const ZONES: &str = "z utc gmt bst wet west cet cest eet eest msk ist jst est edt cst cdt mst mdt pst pdt aest aedt";

fn has(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

/// The places, from 1, of the lists that have a name which is `word`, or which starts with it if it is long enough.
fn places(lists: &[&str], word: &str, min_letters: usize) -> Vec<i8> {
    let may_be_short = word.chars().count() >= min_letters;
    let fits = |name: &str| name == word || (may_be_short && name.starts_with(word));
    (1..).zip(lists).filter(|(_, names)| names.split(' ').any(fits)).map(|(place, _)| place).collect()
}

/// From 1. The French `jui` could be June or July, so it is neither.
pub(super) fn month(word: &str) -> Option<i8> {
    match places(&MONTHS, word, 3)[..] {
        [month] => Some(month),
        _ => None,
    }
}

/// The days that `word` can mean, with 1 for Monday. `do` is Thursday in German and Sunday in Spanish.
pub(super) fn weekdays(word: &str) -> Vec<i8> {
    places(&WEEKDAYS, word, 2)
}

pub(super) fn is_filler(word: &str) -> bool {
    has(FILLERS, word)
}

pub(super) fn is_zone(word: &str) -> bool {
    has(ZONES, word)
}
