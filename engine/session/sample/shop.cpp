#include "session/sample/shop.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

namespace skep {
namespace {

constexpr int cities = 300;
constexpr int provinces = 31;
constexpr int products = 2'000;
constexpr int users = 30'000;
constexpr int orders = 150'000;
constexpr int firstDay = 20;
constexpr int days = 3;
constexpr int clicksPerDay = 50'000;
constexpr int visitsPerDay = 25'000;
constexpr int filesPerDay = 2;

/// SplitMix64. The standard library's distributions would give each platform a different sample.
class Dice {
public:
    Dice(char stream, int64_t seed)
        : state_(static_cast<uint64_t>(seed) << 8 | static_cast<uint8_t>(stream)) {}

    uint64_t bits() {
        uint64_t x = state_ += 0x9E3779B97F4A7C15;
        x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
        x = (x ^ x >> 27) * 0x94D049BB133111EB;
        return x ^ x >> 31;
    }

    int64_t below(int64_t limit) { return static_cast<int64_t>(bits() % limit); }
    bool percent(int chance) { return below(100) < chance; }
    const char* oneOf(std::initializer_list<const char*> words) {
        return words.begin()[bits() % words.size()];
    }

    /// From 1 to `limit`, each about as likely as its reciprocal.
    int64_t popular(int limit) {
        return static_cast<int64_t>(std::pow(limit + 1, static_cast<double>(bits() >> 11) * 0x1p-53));
    }

    /// The shop's home town, number 1, has a third of its customers.
    int64_t city() { return percent(25) ? 1 : popular(cities); }

    std::string money(int64_t cents) {
        const int64_t amount = 100 + below(cents);
        return fmt::format("{}.{:02}", amount / 100, amount % 100);
    }

    std::string timeOfDay() {
        const int64_t second = below(86'400);
        return fmt::format("{:02}:{:02}:{:02}", second / 3600, second / 60 % 60, second % 60);
    }

    std::string dayOf(int64_t year, int months) {
        const int64_t day = below(months * 28);
        return fmt::format("{}-{:02}-{:02}", year, 1 + day / 28, 1 + day % 28);
    }

private:
    uint64_t state_;
};

/// Appends one line in Hive's default text format. A chain of calls rolls its dice from left to right.
class Line {
public:
    explicit Line(std::string& out) : out_(out) {}

    Line& add(std::string_view text) {
        out_.append(text).push_back('\1');
        return *this;
    }

    Line& add(int64_t number) { return add(std::to_string(number)); }
    Line& null() { return add("\\N"); }
    Line& addIf(bool present, const auto& value) { return present ? add(value) : null(); }
    Line& sometimes(Dice& dice, int chance, int limit) {
        return dice.percent(chance) ? add(dice.below(limit)) : null();
    }

    void end() { out_.back() = '\n'; }

private:
    std::string& out_;
};

int64_t provinceOf(int64_t city) { return (city - 1) % provinces + 1; }

void appendCity(std::string& out, int64_t row) {
    constexpr std::array largest{"Shanghai", "Beijing", "Guangzhou", "Shenzhen", "Hangzhou", "Nanjing",
                                 "Wuhan",    "Chengdu", "Tianjin",   "Suzhou",   "Xi'an",    "Chongqing"};
    const std::string name = row < std::ssize(largest) ? largest[row] : fmt::format("Town {}", row + 1);
    Line(out).add(row + 1).add(name).add(provinceOf(row + 1)).end();
}

void appendProduct(std::string& out, int64_t row) {
    Dice dice('p', row);
    const char* category = dice.oneOf({"tea", "rice", "snacks", "books", "phones", "toys", "shoes", "soap"});
    Line(out)
        .add(row + 1)
        .add(fmt::format("{} no. {}", category, row + 1))
        .add(category)
        .add(dice.money(99'900))
        .end();
}

void appendUser(std::string& out, int64_t row) {
    Dice dice('u', row);
    const int64_t age = 18 + dice.below(55);
    Line line(out);
    line.add(row + 1).add(fmt::format("user_{:08x}", dice.bits() >> 32)).addIf(dice.percent(92), age);
    line.add(dice.oneOf({"F", "M"})).add(dice.city()).add(dice.dayOf(2010 + row * 3 / users, 12)).end();
}

void appendOrder(std::string& out, int64_t row) {
    Dice dice('o', row);
    const std::string day = dice.dayOf(2013, 7);
    Line line(out);
    line.add(row + 1).add(dice.popular(users)).add(dice.popular(products)).add(1 + dice.below(5));
    line.add(dice.money(200'000)).add(dice.oneOf({"paid", "paid", "paid", "shipped", "cancelled"}));
    line.add(day + ' ' + dice.timeOfDay()).end();
}

/// What the clicks of one session share.
struct Visit {
    explicit Visit(Dice dice)
        : session(dice.bits()),
          device(dice.bits()),
          city(dice.city()),
          located(dice.percent(98)),
          user(1 + dice.below(users)),
          signedIn(dice.percent(55)),
          browser(dice.oneOf({"chrome/28", "msie/8.0", "msie/9.0", "firefox/22", "safari/6"})),
          platform(dice.oneOf({"pc", "pc", "ios", "android", "wap"})) {}

    uint64_t session;
    uint64_t device;
    int64_t city;
    bool located;
    int64_t user;
    bool signedIn;
    const char* browser;
    const char* platform;
};

std::string dayName(int64_t day) { return fmt::format("2013-07-{}", firstDay + day); }

void appendClick(std::string& out, int64_t row) {
    Dice dice('c', row);
    const int64_t day = row / clicksPerDay;
    const Visit visit(Dice('v', day * visitsPerDay + dice.below(visitsPerDay)));
    const int64_t product = dice.popular(products);
    const std::string page = dice.oneOf({"item", "item", "list", "search", "cart"});
    const std::string site = dice.oneOf({"shop", "shop", "find", "news"});
    const char* keyword = dice.oneOf({"green tea", "rice", "phone case", "milk", "café"});
    const uint64_t device = visit.device;

    Line line(out);
    line.add(row + 1).add(fmt::format("http://www.shop.example/{}/{}", page, product));
    line.addIf(dice.percent(70), "http://www." + site + ".example/").addIf(page == "search", keyword);
    line.add(dice.below(4)).add(fmt::format("{:016X}", device)).add(dice.below(300));
    line.sometimes(dice, 40, 90).sometimes(dice, 40, 9'000).null(); // module_id to attached_info
    line.add(fmt::format("{:016X}", visit.session)).sometimes(dice, 30, 9'999'999).add(dice.below(3));
    line.add(fmt::format("10.{}.{}.{}", device & 255, device >> 8 & 255, device >> 16 & 255)).null();
    line.add(fmt::format("uid={:08x}", device >> 32)).sometimes(dice, 3, orders);
    line.add(dayName(day) + ' ' + dice.timeOfDay()).addIf(visit.signedIn, visit.user);
    line.add(dice.below(2)).add(1 + dice.below(40)).add(product).add(1 + product % 90);
    line.addIf(visit.located, provinceOf(visit.city)).addIf(visit.located, visit.city);
    line.addIf(page == "cart", dice.money(50'000)).null().null().null(); // fee to edm_jobid
    line.add(visit.browser).add(visit.platform);
    for (int spare = 0; spare < 16; ++spare) // internal_keyword to ext_field10
        line.sometimes(dice, 15, 500);
    line.add(dice.below(40)).add(product).add(dice.below(40)).sometimes(dice, 50, products).end();
}

} // namespace

std::string_view shopTables() {
    return R"(
CREATE TABLE trackinfo (
  id BIGINT, url STRING, referer STRING, keyword STRING, type INT, gu_id STRING, page_id STRING,
  module_id STRING, link_id STRING, attached_info STRING, session_id STRING, tracker_u STRING,
  tracker_type INT, ip STRING, tracker_src STRING, cookie STRING, order_code STRING, track_time STRING,
  end_user_id BIGINT COMMENT 'NULL until the visitor signs in', first_link STRING, session_view_no INT,
  product_id STRING, merchant_id BIGINT, province_id STRING,
  city_id STRING COMMENT 'City 1 has a third of the visits', fee STRING, edm_activity STRING,
  edm_email STRING, edm_jobid STRING, ie_version STRING, platform STRING, internal_keyword STRING,
  result_sum STRING, currentpage STRING, link_position STRING, button_position STRING, ext_field1 STRING,
  ext_field2 STRING, ext_field3 STRING, ext_field4 STRING, ext_field5 STRING, adgroupkeywordid STRING,
  ext_field6 STRING, ext_field7 STRING, ext_field8 STRING, ext_field9 STRING, ext_field10 STRING,
  url_page_id INT, url_page_value STRING, refer_page_id INT, refer_page_value STRING)
COMMENT 'One row a click' PARTITIONED BY (ds STRING);
CREATE TABLE orders (order_id BIGINT, user_id BIGINT, product_id INT, quantity INT, amount DECIMAL(10,2),
  status STRING, ordered_at TIMESTAMP) COMMENT 'A few users and products have most of the orders';
CREATE TABLE users (user_id BIGINT, name STRING, age INT, gender STRING, city_id STRING, joined DATE);
CREATE TABLE products (product_id INT, name STRING, category STRING, price DECIMAL(8,2));
CREATE TABLE cities (city_id STRING, name STRING, province_id INT);
)";
}

std::vector<ShopFile> shopFiles() {
    std::vector<ShopFile> files{{"cities", "000000_0", 0, cities, appendCity},
                                {"products", "000000_0", 0, products, appendProduct},
                                {"users", "000000_0", 0, users, appendUser},
                                {"orders", "000000_0", 0, orders, appendOrder}};
    constexpr int rows = clicksPerDay / filesPerDay;
    for (int file = 0; file < days * filesPerDay; ++file)
        files.push_back({"trackinfo",
                         fmt::format("ds={}/{:06}_0", dayName(file / filesPerDay), file % filesPerDay),
                         file * rows, rows, appendClick});
    return files;
}

} // namespace skep
