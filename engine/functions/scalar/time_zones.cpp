#include "functions/families.h"
#include "functions/rowwise.h"
#include "types/civil_time.h"
#include "types/digits.h"
#include "types/number_text.h"

#include <cctz/time_zone.h>

namespace skep {
namespace {

/// The three-letter names that Java knows and the time zone database does not.
constexpr std::pair<Text, Text> javaNames[] = {{"ACT", "Australia/Darwin"},
                                               {"AET", "Australia/Sydney"},
                                               {"AGT", "America/Argentina/Buenos_Aires"},
                                               {"ART", "Africa/Cairo"},
                                               {"AST", "America/Anchorage"},
                                               {"BET", "America/Sao_Paulo"},
                                               {"BST", "Asia/Dhaka"},
                                               {"CAT", "Africa/Harare"},
                                               {"CNT", "America/St_Johns"},
                                               {"CST", "America/Chicago"},
                                               {"CTT", "Asia/Shanghai"},
                                               {"EAT", "Africa/Addis_Ababa"},
                                               {"ECT", "Europe/Paris"},
                                               {"IET", "America/Indiana/Indianapolis"},
                                               {"IST", "Asia/Kolkata"},
                                               {"JST", "Asia/Tokyo"},
                                               {"MIT", "Pacific/Apia"},
                                               {"NET", "Asia/Yerevan"},
                                               {"NST", "Pacific/Auckland"},
                                               {"PLT", "Asia/Karachi"},
                                               {"PNT", "America/Phoenix"},
                                               {"PRT", "America/Puerto_Rico"},
                                               {"PST", "America/Los_Angeles"},
                                               {"SST", "Pacific/Guadalcanal"},
                                               {"VST", "Asia/Ho_Chi_Minh"}};

/// `+8`, `-0530` or `+08:00`, in seconds; zero if it is none of these.
int64_t offsetOf(Text text) {
    const int sign = takeSign(text) ? -1 : 1;
    const Text digits = takeDigits(text);
    int64_t hours = parseInteger(digits).value_or(0), minutes = 0;
    if (take(text, ':')) {
        minutes = parseInteger(takeDigits(text)).value_or(0);
    } else if (digits.size() > 2) {
        minutes = hours % 100;
        hours /= 100;
    }
    return text.empty() && hours < 24 && minutes < 60 ? sign * (hours * 3600 + minutes * 60) : 0;
}

/// As in Java, a name that is not known means UTC.
class Zone {
public:
    explicit Zone(Text name) {
        for (const auto& [shortName, fullName] : javaNames)
            if (name == shortName)
                name = fullName;
        const bool isName = !name.empty() && name[0] >= 'A' && name[0] <= 'Z' && name.find('.') == Text::npos;
        if (name.starts_with("GMT+") || name.starts_with("GMT-"))
            zone_ = cctz::fixed_time_zone(cctz::seconds(offsetOf(name.substr(3))));
        else if (isName)
            cctz::load_time_zone(std::string(name), &zone_);
    }

    int64_t fromUtc(int64_t seconds) const {
        return seconds + zone_.lookup(cctz::time_point<cctz::seconds>(cctz::seconds(seconds))).offset;
    }

    /// A time that was skipped or repeated is read as standard time.
    int64_t toUtc(int64_t seconds) const {
        const cctz::time_zone::civil_lookup found = zone_.lookup(cctz::civil_second() + seconds);
        return std::max(found.pre, found.post).time_since_epoch().count();
    }

private:
    cctz::time_zone zone_;
};

auto zoneShift(int64_t (Zone::*shift)(int64_t) const) {
    return [shift](Call& call) {
        call.requireCount(2);
        call.convert(0, TypeKind::Timestamp);
        return bindRows(call, [shift, zone = Prepared<Zone>(call, 1)](Timestamp time, Text name) mutable {
            const Seconds seconds = secondsOf(time.nanos);
            return Timestamp{timestampOf((zone(name).*shift)(seconds.whole), seconds.nanos)};
        });
    };
}

} // namespace

void addTimeZones(Registry& registry) {
    registry.add("from_utc_timestamp(timestamp, zone)",
                 "What clocks in a zone, such as 'Asia/Shanghai' or 'GMT+8', show at that time in UTC. An "
                 "unknown zone means UTC.",
                 zoneShift(&Zone::fromUtc));
    registry.add("to_utc_timestamp(timestamp, zone)",
                 "The time in UTC at which clocks in the zone show that time.", zoneShift(&Zone::toUtc));
}

} // namespace skep
