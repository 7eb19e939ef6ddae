#pragma once

#include "dudo/evaluate/action_values.hpp"
