export const euros = (amount: string): string => `${Number(amount).toFixed(2)} €`;
