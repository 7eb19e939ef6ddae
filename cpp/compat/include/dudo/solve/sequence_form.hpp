#pragma once

#include "dudo/lp/sequence_form.hpp"
