// Owns an SwRules, and turns spellwright's errors into exceptions.

#ifndef RULES_H
#define RULES_H

#include <stdexcept>
#include <string>
#include <vector>

#include "spellwright.h"

// An SwTextVisitor, whose context is a vector of strings.
extern "C" inline void collectText(void* context, const char* text) {
    static_cast<std::vector<std::string>*>(context)->push_back(text);
}

// Throws if the call that was given `&error` has failed.
inline void check(int status, SwError*& error) {
    if (status != SW_OK) {
        const std::string message = sw_error_message(error);
        sw_error_free(error);
        throw std::runtime_error(message);
    }
}

class Rules {
  public:
    explicit Rules(const char* folder) : handle(0) {
        SwError* error;
        check(sw_rules_load(SW_VERSION, folder, 0, &handle, &error), error);
    }

    ~Rules() {
        sw_rules_free(handle);
    }

    const SwRules* get() const {
        return handle;
    }

    int id(const char* family, const std::string& name) const {
        int found = SW_NONE;
        SwError* error;
        check(sw_rules_id(handle, family, (family + name).c_str(), &found, &error), error);
        return found;
    }

    std::vector<std::string> keys(const char* family) const {
        std::vector<std::string> all;
        SwError* error;
        check(sw_rules_keys(handle, family, collectText, &all, &error), error);
        return all;
    }

  private:
    Rules(const Rules&);
    Rules& operator=(const Rules&);

    SwRules* handle;
};

#endif
