package tools

import (
	"net/netip"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// These tests call pure functions: none of their addresses is dialled.

func TestIsPublic(t *testing.T) {
	for _, address := range strings.Fields(`
		1.1.1.1 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 198.20.0.0 223.255.255.255
		::ffff:1.1.1.1 2001:200::1 2606:4700::1`) {
		assert.True(t, isPublic(netip.MustParseAddr(address)), address)
	}
	for _, address := range strings.Fields(`
		0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.0 100.127.255.255 127.0.0.1 127.9.9.9 169.254.1.1 172.16.0.0
		172.31.255.255 192.0.0.8 192.0.2.1 192.88.99.1 192.168.1.1 198.19.0.1 198.51.100.1 203.0.113.1
		224.0.0.1 240.0.0.1 255.255.255.255
		:: ::1 ::10.0.0.1 ::ffff:127.0.0.1 ::ffff:100.64.0.1 ::ffff:0:a00:1 64:ff9b::a00:1 64:ff9b:1::1
		100::1 2001::1 2001:db8::1 2002:a00:1:: 3fff::1 5f00::1 fd00::1 fe80::1 fec0::1 ff02::1
		fe80::1%eth0 2606:4700::1%eth0 ::ffff:1.1.1.1%eth0`) {
		assert.False(t, isPublic(netip.MustParseAddr(address)), address)
	}
	assert.False(t, isPublic(netip.Addr{}))
}

func TestAllowList(t *testing.T) {
	for _, c := range []struct {
		entry, host, target string
		allowed             bool
	}{
		{"", "public.test", "1.1.1.1:80", true},
		{"", "wiki.test", "10.0.0.1:80", false},
		{"wiki.test", "WIKI.test.", "10.0.0.1:81", true},
		{"wiki.test", "a.wiki.test", "10.0.0.1:80", false},
		{"wiki.test:80", "wiki.test", "10.0.0.1:80", true},
		{"wiki.test:80", "wiki.test", "10.0.0.1:81", false},
		{"wiki.test:eighty", "wiki.test", "10.0.0.1:80", false},
		{" HTTP://me@Wiki.Test:81/a?b ", "wiki.test", "10.0.0.1:81", true},
		{"http://wiki.test:81/", "wiki.test", "10.0.0.1:80", false},
		{"wiki.test/a", "wiki.test", "10.0.0.1:80", true},
		{"10.0.0.1", "wiki.test", "[::ffff:10.0.0.1]:80", true},
		{"10.0.0.1", "wiki.test", "10.0.0.2:80", false},
		{"FD00:0::1", "fd00::1", "[fd00::1]:80", true},
		{"[fd00::1]", "fd00::1", "[fd00::1]:80", true},
		{"[fd00::1]:81", "fd00::1", "[fd00::1]:80", false},
	} {
		err := parseAllowList([]string{c.entry}).check(c.host, netip.MustParseAddrPort(c.target))
		assert.Equal(t, c.allowed, err == nil, "%+v: %v", c, err)
	}
}

func TestRefusalNamesAFixThatWorks(t *testing.T) {
	for host, address := range map[string]string{"wiki.test": "10.0.0.1:80", "fd00::1": "[fd00::1]:81"} {
		target := netip.MustParseAddrPort(address)
		if err := parseAllowList(nil).check(host, target); assert.Error(t, err) {
			_, fix, _ := strings.Cut(err.Error(), "--allow-host ")
			assert.NoError(t, parseAllowList([]string{fix}).check(host, target))
		}
	}
}
