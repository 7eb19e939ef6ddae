#pragma once

#include "dudo/evaluate/best_response.hpp"
