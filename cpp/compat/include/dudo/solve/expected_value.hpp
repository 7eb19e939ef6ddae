#pragma once

#include "dudo/evaluate/expected_value.hpp"
