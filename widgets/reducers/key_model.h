#pragma once

#include "plan/profile.h"

#include <QAbstractTableModel>

#include <span>

namespace skep::ui {

/// The most frequent keys of some reducers, with their rows and shares, and a last row for all the others.
class KeyModel : public QAbstractTableModel {
    Q_OBJECT

public:
    void setReducers(std::span<const ReducerProfile> reducers);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : 3; }
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role = Qt::DisplayRole) const override;

private:
    std::vector<KeyCount> keys_;
    uint64_t total_ = 0;
    uint64_t others_ = 0;
};

} // namespace skep::ui
