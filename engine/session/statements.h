#pragma once

#include "session/session.h"

// What each kind of statement does.

namespace skep {

// queries.cpp

/// Whether it has a plan: a query, an INSERT or CREATE TABLE ... AS SELECT.
bool hasPlan(const sql::Statement& statement);
void runPlanned(const sql::Statement& statement, StatementRun& run);
void perform(const sql::Explain& explain, StatementRun& run);

// directives.cpp
void perform(const sql::Set& set, StatementRun& run);
void perform(const sql::Reset& reset, StatementRun& run);
void perform(const sql::ShowSetting& show, StatementRun& run);
void perform(const sql::Resources& resources, StatementRun& run);

// function_statements.cpp
void perform(const sql::CreateMacro& create, StatementRun& run);
void perform(const sql::CreateFunction& create, StatementRun& run);
void perform(const sql::DropFunction& drop, StatementRun& run);
void perform(const sql::ShowFunctions& show, StatementRun& run);
void perform(const sql::DescribeFunction& describe, StatementRun& run);

} // namespace skep
