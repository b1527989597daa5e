#include "sql/grammar/grammar.h"
#include "sql/limits.h"

namespace skep::sql::grammar {
namespace {

// A query is large, so it is built on the heap: that keeps the frames of this recursion small.
using Draft = std::shared_ptr<Query>;

Draft wholeQuery(Tokens& in);

CommonTable commonTable(Tokens& in) {
    CommonTable table{in.name("a name for the subquery")};
    if (in.at("("))
        table.columns = parenthesizedList(in, columnName);
    in.expect("AS");
    table.query = subquery(in);
    return table;
}

std::vector<CommonTable> withClause(Tokens& in) {
    if (!in.accept("WITH"))
        return {};
    if (!in.at("AS", 1))
        in.refuse("RECURSIVE", "WITH RECURSIVE is not part of HiveQL.");
    return commaList(in, commonTable);
}

Expressions valuesRow(Tokens& in) { return parenthesizedList(in, expression); }

std::optional<LimitClause> limitClause(Tokens& in) {
    const uint32_t begin = in.offset();
    if (!in.accept("LIMIT"))
        return std::nullopt;
    LimitClause limit;
    limit.rows = in.integer("a number of rows");
    if (in.accept(",")) {
        limit.offset = limit.rows;
        limit.rows = in.integer("a number of rows");
    } else if (in.accept("OFFSET")) {
        limit.offset = in.integer("a number of rows");
    }
    limit.span = in.since(begin);
    return limit;
}

bool acceptBy(Tokens& in, std::string_view keyword) {
    if (!in.accept(keyword))
        return false;
    in.expect("BY");
    return true;
}

void orderAndLimit(Tokens& in, Query& query) {
    if (acceptBy(in, "ORDER"))
        query.orderBy = orderItems(in);
    if (acceptBy(in, "CLUSTER"))
        query.clusterBy = keyList(in);
    if (acceptBy(in, "DISTRIBUTE"))
        query.distributeBy = keyList(in);
    if (acceptBy(in, "SORT"))
        query.sortBy = orderItems(in);
    query.limit = limitClause(in);
}

bool hasClauses(const Query& query) {
    return !query.with.empty() || !query.orderBy.empty() || !query.clusterBy.empty() ||
           !query.distributeBy.empty() || !query.sortBy.empty() || query.limit;
}

Draft wrapped(const Draft& inner) {
    auto outer = std::make_shared<Query>();
    outer->body = QueryPtr(inner);
    outer->span = inner->span;
    return outer;
}

Draft selectAfterFrom(Tokens& in, FromClause from, uint32_t begin) {
    auto query = std::make_shared<Query>();
    attachFrom(query->body.emplace<Select>(select(in, true)), std::move(from));
    query->span = in.since(begin);
    return query;
}

/// An operand of UNION. It has no clauses of its own yet, so those that follow can be added to it.
Draft term(Tokens& in) {
    const uint32_t begin = in.offset();
    if (in.accept("(")) {
        const Draft inner = wholeQuery(in);
        in.expect(")");
        return hasClauses(*inner) ? wrapped(inner) : inner;
    }
    if (in.accept("FROM"))
        return selectAfterFrom(in, fromClause(in), begin);
    auto query = std::make_shared<Query>();
    if (in.accept("VALUES"))
        query->body = Values{commaList(in, valuesRow)};
    else
        query->body = select(in, false);
    query->span = in.since(begin);
    return query;
}

std::optional<SetOperation> setOperator(Tokens& in) {
    SetOperation operation;
    if (in.accept("INTERSECT"))
        operation.kind = SetOperation::Kind::Intersect;
    else if (in.acceptAny({"EXCEPT", "MINUS"}))
        operation.kind = SetOperation::Kind::Except;
    else if (!in.accept("UNION"))
        return std::nullopt;
    operation.all = !in.accept("DISTINCT") && in.accept("ALL");
    return operation;
}

/// Reads what follows a query's first term.
Draft finishQuery(Tokens& in, Draft query, uint32_t begin) {
    SetOperation* chain = nullptr;
    while (std::optional<SetOperation> next = setOperator(in)) {
        if (!chain || chain->kind != next->kind || chain->all != next->all) {
            next->inputs = {query};
            query = std::make_shared<Query>();
            chain = &query->body.emplace<SetOperation>(std::move(*next));
            in.deepen();
        }
        const Tokens::Level level(in);
        chain->inputs.push_back(term(in));
        query->span = in.since(begin);
    }
    orderAndLimit(in, *query);
    query->span = in.since(begin);
    if (in.atAny({"UNION", "INTERSECT", "EXCEPT", "MINUS"}))
        throw syntaxError("A branch that has its own ORDER BY, SORT BY or LIMIT must be in parentheses.",
                          in.peek().span);
    return query;
}

Draft queryAfterWith(Tokens& in, std::vector<CommonTable> with, uint32_t begin) {
    Draft query = finishQuery(in, term(in), begin);
    query->with = std::move(with);
    return query;
}

Draft wholeQuery(Tokens& in) {
    const Tokens::Level level(in);
    const uint32_t begin = in.offset();
    return queryAfterWith(in, withClause(in), begin);
}

DirectoryTarget directoryTarget(Tokens& in) {
    DirectoryTarget target{.local = in.accept("LOCAL")};
    in.expect("DIRECTORY");
    target.path = in.string("a path");
    target.rowFormat = rowFormat(in);
    target.fileFormat = storedAs(in);
    return target;
}

TableTarget tableTarget(Tokens& in, bool overwrite) {
    in.accept("TABLE");
    TableTarget target{.table = tableName(in), .partition = partitionSpec(in), .overwrite = overwrite};
    target.ifNotExists = overwrite && in.accept("IF NOT EXISTS");
    if (in.at("(") && !atSubquery(in))
        target.columns = parenthesizedList(in, columnName);
    return target;
}

InsertBranch insertTarget(Tokens& in) {
    const uint32_t begin = in.offset();
    in.expect("INSERT");
    const bool overwrite = in.accept("OVERWRITE");
    if (!overwrite && !in.accept("INTO"))
        in.fail("INTO or OVERWRITE");
    InsertBranch branch;
    if (overwrite && in.atAny({"LOCAL", "DIRECTORY"}))
        branch.target = directoryTarget(in);
    else
        branch.target = tableTarget(in, overwrite);
    branch.span = in.since(begin);
    return branch;
}

Insert insertsAfterFrom(Tokens& in, FromClause from) {
    Insert insert;
    Draft query;
    while (in.at("INSERT")) {
        InsertBranch branch = insertTarget(in);
        const uint32_t begin = in.offset();
        branch.query = query = std::make_shared<Query>();
        query->body = select(in, true);
        orderAndLimit(in, *query);
        query->span = in.since(begin);
        insert.branches.push_back(std::move(branch));
    }
    if (insert.branches.size() == 1)
        attachFrom(std::get<Select>(query->body), std::move(from));
    else
        insert.from = std::move(from);
    return insert;
}

} // namespace

bool atSubquery(const Tokens& in) {
    // In `((SELECT ...) x`, it is x that tells a UNION from an expression or a join.
    size_t open = 0;
    for (; in.at("(", open) && in.at("(", open + 1); ++open)
        if (!in.atAny({")", "UNION", "INTERSECT", "EXCEPT", "MINUS", "ORDER", "LIMIT", "SORT BY",
                       "CLUSTER BY", "DISTRIBUTE BY"},
                      in.afterParentheses(open + 1)) ||
            open > maxNesting)
            return false;
    return in.at("(", open) && (in.atAny({"SELECT", "WITH", "FROM", "VALUES ("}, open + 1) ||
                                (in.atAny({"MAP", "REDUCE"}, open + 1) && in.atName(open + 2)));
}

QueryPtr query(Tokens& in) { return wholeQuery(in); }

QueryPtr subquery(Tokens& in) {
    in.expect("(");
    QueryPtr inner = query(in);
    in.expect(")");
    return inner;
}

Statement queryOrInsert(Tokens& in) {
    const uint32_t begin = in.offset();
    std::vector<CommonTable> with = withClause(in);
    Insert insert;
    if (in.at("INSERT")) {
        insert.branches.push_back(insertTarget(in));
        insert.branches.back().query = query(in);
    } else if (in.accept("FROM")) {
        FromClause from = fromClause(in);
        if (!in.at("INSERT")) {
            const Draft query = finishQuery(in, selectAfterFrom(in, std::move(from), begin), begin);
            query->with = std::move(with);
            return {QueryPtr(query)};
        }
        insert = insertsAfterFrom(in, std::move(from));
    } else {
        return {QueryPtr(queryAfterWith(in, std::move(with), begin))};
    }
    insert.with = std::move(with);
    return {std::move(insert)};
}

} // namespace skep::sql::grammar
