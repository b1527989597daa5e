#pragma once

#include "widgets/common/parts.h"
#include "widgets/common/saving.h"
#include "widgets/reducers/key_model.h"
#include "widgets/session/outcome.h"

namespace skep::ui {

class Histogram;

/// How each stage's work fell on its reducers or mappers, and which keys they got.
class ReducersPanel : public HintedPanel {
    Q_OBJECT

public:
    ReducersPanel();

    /// Opens on the skewed stage, or else on the first with a shuffle.
    void present(const Outcome& outcome);
    void showStage(const QString& name);

    /// The chart under its headline.
    Picture picture() const;

private:
    void showChart();
    void showKeys();

    Profile profile_;
    KeyModel keys_;
    QComboBox* stage_;
    QComboBox* measure_;
    QComboBox* keyScope_;
    QLabel* headline_;
    QLabel* explanation_;
    Histogram* histogram_;
    QWidget* sheet_;
    QWidget* keyPane_;
};

} // namespace skep::ui
