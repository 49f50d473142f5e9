#!/usr/bin/env bash
# Sets up the judge, its backups and Caddy on a Debian machine. Run it again after an upgrade: it keeps your settings.
set -euo pipefail
# All that it builds must be readable by the judge's user, whatever root's own mask is.
umask 022

refuse() {
  echo "$1" >&2
  exit 2
}

domain=${1:-}
url=https://$domain
settings=/etc/linejudge.env
site=/etc/caddy/linejudge.caddyfile

[[ $# == 1 && $domain =~ ^([a-z0-9-]+\.)+[a-z0-9-]+$ ]] ||
  refuse "Give the judge's domain alone, in lower case: $0 judge.example.org"
[[ $0 -ef /opt/linejudge/deploy/install.sh ]] ||
  refuse 'The services look for Linejudge in /opt/linejudge. Move this checkout there.'
((EUID == 0)) || refuse 'This adds a user and services. Run it as root.'
[[ -x /usr/local/bin/node || -x /usr/bin/node ]] ||
  refuse 'The services look for node in /usr/local/bin and /usr/bin. Install Node 22.14 or later there.'
[[ ! -e $settings ]] || grep -qxF "LINEJUDGE_URL=$url" $settings ||
  refuse "$settings lacks the line LINEJUDGE_URL=$url. Put it there, or give the domain that it names."

cd /opt/linejudge
node scripts/set-up.js

id linejudge &>/dev/null || useradd --system --user-group linejudge
[[ -e $settings ]] ||
  sed "s|^LINEJUDGE_URL=.*|LINEJUDGE_URL=$url|" deploy/linejudge.env | install -m 640 -g linejudge /dev/stdin $settings
install -d -m 700 -o linejudge -g linejudge /var/backups/linejudge
install -m 644 deploy/*.service deploy/*.timer /etc/systemd/system/
systemctl daemon-reload
systemctl enable --quiet linejudge.service linejudge-backup.timer
since=$(date +%s)
systemctl restart linejudge.service linejudge-backup.timer

if command -v caddy >/dev/null; then
  # Caddy is not given the settings file, as Debian's unit prints its whole environment to the journal.
  [[ -e $site ]] || sed "s|{\$LINEJUDGE_URL}|$url|" deploy/Caddyfile >$site
  grep -qxF "import $site" /etc/caddy/Caddyfile || printf '\nimport %s\n' $site >>/etc/caddy/Caddyfile
  systemctl reload-or-restart caddy
else
  echo "Caddy is not installed, so $url needs a proxy of your own, such as deploy/nginx.conf."
fi

for _ in {1..120}; do
  journal=$(journalctl --unit linejudge --since "@$since" --output cat)
  if [[ $journal == *'Ready to judge.'* ]]; then
    echo "The judge is running, for $url."
    grep 'Sign in as' <<<"$journal" || true
    exit 0
  fi
  sleep 1
done
echo 'The judge was not ready after two minutes. To see why, and the first password, run: journalctl -u linejudge' >&2
exit 1
