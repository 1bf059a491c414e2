"""Reading a merge lab, and pressing its buttons, with no browser."""

import regex

from tokcourse.views.markup import Html


def text_of(html_widget):
    return repr(Html(html_widget.value))


def shown(lab):
    assert lab.message.value == ""
    return text_of(lab.output)


def offered(lab):
    return [button for button in lab.view.buttons if button.layout.display != "none"]


def pick(lab, label):
    [button] = [b for b in offered(lab) if regex.sub(r"\p{Cf}", "", b.description) == label]
    button.click()
