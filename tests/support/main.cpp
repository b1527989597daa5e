#include <gtest/gtest.h>

#include <cstdlib>

int main(int argc, char** argv) {
    setenv("TZ", "UTC", 1);
    setenv("RC_PARAMS", "seed=20130721",
           0); // properties see the same inputs on every run, unless told otherwise
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}
