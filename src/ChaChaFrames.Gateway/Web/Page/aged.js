/** What is still known of the server's last answer once the server is lost. Every view is then drawn from this. */
export function aged(view, elapsed) {
  const left = JSON.parse(JSON.stringify(view), (name, value) => {
    switch (name) {
      case 'age':
        return value === null ? null : value + elapsed;
      case 'isOld':
        return true;
      case 'presence':
        return 'unknown';
      case 'counts':
        return null;
      default:
        return value?.state === 'pending' ? lostRequest(value.asked) : value;
    }
  });
  return Object.assign(left, { isAged: true });
}

export const lostRequest = asked => ({ state: 'unanswered', asked, failure: 'The page lost the server.' });
