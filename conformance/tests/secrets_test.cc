#include "support/secrets.h"

#include <gmock/gmock.h>

#include <vector>

namespace wirecheck {
namespace {

using Strings = std::vector<std::string>;

TEST(SecretMasker, MasksTheValuesThatTextNames) {
  const std::pair<std::string, std::string> cases[] = {
      {"env API_TOKEN=abc python3", "env API_TOKEN=*** python3"},
      {"PGPASSWORD='a b' psql", "PGPASSWORD='***' psql"},
      {"run --api-key abc --verbose", "run --api-key *** --verbose"},
      {"-Ddb.password=abc", "-Ddb.password=***"},
      {"{'clientSecret': 'abc', 'user': 'u'}", "{'clientSecret': '***', 'user': 'u'}"},
      {"Authorization: Bearer abc\nnext", "Authorization: ***\nnext"},
      {"amqp://user:p@ss@host/queue?token=abc&n=1", "amqp://user:***@host/queue?token=***&n=1"},
      {"https://abc@host/", "https://***@host/"}};
  for (const auto& [text, expected] : cases)
    EXPECT_EQ(SecretMasker({}, {}).mask_text(text), expected);
}

TEST(SecretMasker, KeepsOrdinaryText) {
  const SecretMasker masker({}, Strings{"PWD=/work/port", "SSH_AUTH_SOCK=/work/port/agent",
                                        "HIDE_TOKEN=true", "CREDENTIALS=/dev/null"});
  for (const char* text :
       {"--key orders --author ada", "/work/port/a.py is true", "/dev/null", "http://host:80/a@b",
        "TOKEN_FILE=a.txt", "token::parse failed", "KeyError: 5"})
    EXPECT_EQ(masker.mask_text(text), text);
}

TEST(SecretMasker, MasksCollectedSecretsWithoutTheirNames) {
  const SecretMasker masker(
      Strings{"sh", "-c", "A_SECRET=first-value run", "--password", "a b c d"},
      Strings{"DATABASE_URL=pg://u:hunter2@db", "SSH_KEY=line-one\nline-two"});
  EXPECT_EQ(masker.mask_text("first-value, a b c d, hunter2."), "***, ***, ***.");
  EXPECT_EQ(masker.mask_text("st-value | line-two | first-va"), "*** | *** | ***");
}

TEST(SecretMasker, MasksAShortValueBehindItsOption) {
  Strings command = {"run", "--token", "x", "--no-auth", "--", "PASSWORD=y"};
  SecretMasker(command, {}).mask_command(command);
  EXPECT_EQ(command, (Strings{"run", "--token", "***", "--no-auth", "--", "PASSWORD=***"}));
}

}  // namespace
}  // namespace wirecheck
