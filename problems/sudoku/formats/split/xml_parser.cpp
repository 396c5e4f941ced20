#include "xml_parser.hpp"

#include <expat.h>
#include <backtrack/problems/sudoku/text.hpp>
#include <boost/nowide/utf/convert.hpp>
#include <exception>
#include <new>

#include "../keys.hpp"

namespace backtrack::sudoku::detail {
namespace {

constexpr Text outerTag = "<_>";

bool isUtf8(Text text) {
  if (all_of(text, [](unsigned char c) { return c < 0x80; })) return true;
  return boost::nowide::utf::convert_string<char>(text.data(), text.data() + text.size()) == text;
}

// The broken tag that starts the text. After its fault it ends with '>', a line or the next tag.
Text tagAround(Text text, size_t fault) {
  const size_t end = text.find_first_of("<>\n", std::max<size_t>(fault, 1));
  return text.substr(0, end != npos && text[end] == '>' ? end + 1 : end);
}

// Declarations and end tags hold none, and nor does a title such as <Puzzle 1>.
bool mayHoldValue(Text tag) {
  return isLetter(tag[1]) && (contains(tag, "=") || !tag.ends_with('>'));
}

}  // namespace

// Expat's parser, and the callbacks that pass its events on.
struct XmlParser::Expat {
  explicit Expat(XmlParser& parser) : owner(parser) {
    if (!handle) throw std::bad_alloc();
    std::string context(outerTag);
    for (const std::string& name : owner.open_) context += concat("<", name, ">");
    parse(context);
    XML_SetUserData(handle.get(), this);
    XML_SetElementHandler(handle.get(), onStart, onEnd);
    XML_SetCharacterDataHandler(handle.get(), onText);
    XML_SetDefaultHandler(handle.get(), onOther);
  }

  // False for an error.
  bool parse(Text text) {
    bytes += static_cast<XML_Index>(text.size());
    const auto status = XML_Parse(handle.get(), text.data(), static_cast<int>(text.size()), 0);
    if (failure) std::rethrow_exception(failure);
    return status == XML_STATUS_OK;
  }

  // Where in the owner's text the present event or the error starts.
  size_t position() const { return owner.fed_ - (bytes - XML_GetCurrentByteIndex(handle.get())); }
  size_t eventSize() const { return XML_GetCurrentByteCount(handle.get()); }

  // An exception must not pass through Expat, which is written in C.
  template <std::invocable<Expat&> Action>
  static void handleEvent(void* data, Action action) {
    Expat& self = *static_cast<Expat*>(data);
    try {
      if (self.failure || self.isStopped) return;
      action(self);
      if (!self.isStopped) self.owner.useUpTo(self.position() + self.eventSize());
    } catch (...) {
      self.failure = std::current_exception();
    }
  }

  static void onStart(void* data, const char* name, const char** pairs) {
    handleEvent(data, [&](Expat& self) {
      if (self.owner.open_.size() == deepestNesting) return self.stop();
      Attributes attributes;
      for (; *pairs != nullptr; pairs += 2) attributes.emplace_back(pairs[0], pairs[1]);
      self.owner.startElement(name, attributes);
    });
  }

  static void onEnd(void* data, const char* /*name*/) {
    handleEvent(data, [](Expat& self) {
      if (self.owner.open_.empty()) return self.stop();
      self.owner.endElement(self.eventSize() == 0 ? Ending::emptyTag : Ending::endTag);
    });
  }

  static void onText(void* data, const char* text, int size) {
    handleEvent(data, [&](Expat& self) { self.owner.listener_.addText(Text(text, size)); });
  }

  static void onOther(void* data, const char* /*text*/, int /*size*/) {
    handleEvent(data, [](Expat& /*self*/) {});
  }

  void stop() {
    isStopped = true;
    XML_StopParser(handle.get(), XML_FALSE);
  }

  XmlParser& owner;
  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> handle{XML_ParserCreate("UTF-8"),
                                                                      XML_ParserFree};
  XML_Index bytes = 0;  // that it was given
  bool isStopped = false;
  std::exception_ptr failure;
};

bool XmlParser::startsTag(Text text) {
  return text.size() > 1 && text[0] == '<' && (isLetter(text[1]) || isOneOf(text[1], "/?!"));
}

XmlParser::XmlParser(Listener& listener) : listener_(listener) {}
XmlParser::~XmlParser() = default;

void XmlParser::parse(Text line, size_t number) {
  if (!inTag()) lineNumber_ = number;
  text_.erase(0, used_);
  fed_ -= std::exchange(used_, 0);
  // A name in an old encoding must not cost the puzzle beside it.
  text_ += isUtf8(line) ? std::string(line) : plainText(line);
  text_ += '\n';
  feed(false);
  if (text_.size() - used_ > maxLineBytes) finish();
}

void XmlParser::finish() {
  feed(true);
  if (inTag()) listener_.loseTag(XML_ErrorString(XML_ERROR_UNCLOSED_TOKEN));
  useUpTo(text_.size());
  restart();
}

void XmlParser::restart() {
  expat_.reset();
  fed_ = used_;
}

// One tag at a time, so that an error wastes little.
void XmlParser::feed(bool isAtEnd) {
  while (fed_ < text_.size()) {
    // Expat reads an unfinished comment again with each piece, so pieces grow with it.
    constexpr size_t shortToken = 4096;
    const size_t unfinished = fed_ - used_;
    const size_t least = unfinished > shortToken ? unfinished / 4 : 1;
    if (text_.size() - fed_ < least && !isAtEnd) return;
    const size_t start = std::exchange(fed_, std::min(text_.find('<', fed_ + least), text_.size()));
    if (!expat_) expat_ = std::make_unique<Expat>(*this);
    if (!expat_->parse(Text(text_).substr(start, fed_ - start))) recover();
  }
}

// Gets past the token at which Expat has failed.
void XmlParser::recover() {
  const XML_Error error = XML_GetErrorCode(expat_->handle.get());
  const Text rest = Text(text_).substr(used_);
  if ((expat_->isStopped || error == XML_ERROR_TAG_MISMATCH) && !open_.empty()) {
    endElement(Ending::unclosed);  // HTML leaves some elements open
  } else if (startsTag(rest)) {
    const size_t fault = expat_->isStopped ? used_ : std::clamp(expat_->position(), used_, fed_);
    const Text tag = tagAround(rest, fault - used_);
    if (mayHoldValue(tag)) listener_.loseTag(XML_ErrorString(error));
    useUpTo(used_ + tag.size());
  } else {
    const Text text = rest.substr(0, rest.find_first_of("<\n", 1));  // as in "Q & A"
    listener_.addText(text);
    useUpTo(used_ + text.size());
  }
  restart();
}

void XmlParser::startElement(Text name, const Attributes& attributes) {
  open_.emplace_back(name);
  listener_.startElement(name, attributes);
}

void XmlParser::endElement(Ending ending) {
  open_.pop_back();
  listener_.endElement(ending);
}

void XmlParser::useUpTo(size_t end) {
  for (; used_ < end; ++used_) lineNumber_ += text_[used_] == '\n' ? 1 : 0;
}

}  // namespace backtrack::sudoku::detail
